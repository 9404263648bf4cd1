// Count, means and centred products of feature rows: all that linear statistics need of the data.
#pragma once

#include <functional>

#include "base/context.hpp"
#include "numeric/matrix.hpp"

namespace causant {

struct Moments {
  double count = 0;
  std::vector<double> means;
  Matrix products;  // Σ (row - means)ᵀ (row - means)

  // Writes rows `begin` to `begin + block.rows` of the features into `block`.
  using Fill = std::function<void(std::size_t begin, View block)>;
  // One pass in blocks, with the same bits at any thread count.
  static Moments of(std::size_t rows, std::size_t width, const Fill& fill, const Context& context);
  static Moments of(ConstView features, const Context& context);

  // Becomes the moments of both sets of rows (Chan, Golub and LeVeque's pairwise update).
  void merge(const Moments& other);

  // A feature with no variance correlates with nothing, itself included.
  Matrix correlations() const;
};

// W with Wᵀ products W = I, over the leading principal directions: at most `most`, and only those
// whose variance exceeds `tolerance` times the largest.
Matrix whitening(ConstView products, std::size_t most, double tolerance);

// The canonical correlations, largest first, from the cross products of whitened features.
std::vector<double> canonical_correlations(ConstView whitened_cross);

}  // namespace causant
