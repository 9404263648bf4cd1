// The engine for any kernel: n² work in O(n) memory, over the upper triangle in tiles.
#pragma once

#include "base/context.hpp"
#include "kernel/gram.hpp"
#include "kernel/pairing.hpp"

namespace causant {

// Of the centred Gram matrix.
struct TileSummary {
  Array<double> diagonal;
  double squared_norm = 0;
};
TileSummary summarise_tiles(const Gram& gram, const Context& context);

// A tile of the centred Gram matrix, from its diagonal: k(i, j) - k(i, i) + (A_ii + A_jj) / 2.
void fill_centred(const Gram& gram, std::span<const double> diagonal, std::size_t row,
                  std::size_t column, View tile);

// The inner product of the centred Gram matrices under each pairing. They share each tile of x.
std::vector<double> tiled_inner_products(const Gram& x, std::span<const double> x_diagonal,
                                         const Gram& y, std::span<const Pairing> pairings,
                                         const Context& context);
// The same, with y given by its centred factor: many pairings to a matrix product.
std::vector<double> tiled_inner_products(const Gram& x, ConstView y,
                                         std::span<const Pairing> pairings, const Context& context);

}  // namespace causant
