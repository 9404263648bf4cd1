// The few functions of X, and of Y, whose conditional covariances the tests examine.
#pragma once

#include "dependence/conditional/kernel/column_basis.hpp"

namespace causant {

// The leading eigenfunctions of a centred kernel.
struct Features {
  Matrix values;                // Uncorrelated columns with mean 0 and variance 1.
  std::vector<double> weights;  // What each counts for in a statistic: 1 at first, then less.

  std::size_t size() const { return weights.size(); }
};

// Normal scores in which values within `resolution` of their neighbours are tied. `order` sorts
// them.
Array<double> normal_scores_to(double resolution, std::span<const double> values,
                               std::span<const Row> order, const Context& context);

// Of a wide Gaussian kernel on normal scores.
Features score_features(std::span<const double> scores, const Context& context);
// The contrasts of a categorical column, equally weighted.
Features category_features(const ColumnBasis& column);
// Of the product of the columns' kernels.
Features joint_features(std::vector<Features> columns, const Context& context);

// The heavy features vary over the bulk of the data and the light ones mostly in its tails, so the
// variances of these two bands depend on Z in different ways.
inline constexpr std::size_t kBands = 2;
inline std::size_t band_of(double weight) { return weight < 0.3 ? 1 : 0; }

// No variable has more.
inline constexpr std::size_t kMostFeatures = 24;

}  // namespace causant
