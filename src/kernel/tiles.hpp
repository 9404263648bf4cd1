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

// Of the Gram matrix itself.
Array<double> row_sums(const Gram& gram, const Context& context);

// Writes the tile of a symmetric matrix that starts at this row and column.
using TileFill = std::function<void(std::size_t row, std::size_t column, View tile, View scratch)>;

// Σ W_ij k(i, j), with the rows of y as each pairing has them. They share each tile of W.
std::vector<double> weighted_sums(const TileFill& weights, bool are_centred, const Gram& y,
                                  std::span<const Pairing> pairings, const Context& context);

// The inner product of the centred Gram matrices under each pairing. They share each tile of x.
std::vector<double> tiled_inner_products(const Gram& x, std::span<const double> x_diagonal,
                                         const Gram& y, std::span<const Pairing> pairings,
                                         const Context& context);
// The same, with y given by its centred factor: many pairings to a matrix product.
std::vector<double> tiled_inner_products(const Gram& x, ConstView y,
                                         std::span<const Pairing> pairings, const Context& context);

}  // namespace causant
