// The few functions of X, and of Y, whose conditional covariances the tests examine.
#pragma once

#include "dependence/conditional/kernel/column_basis.hpp"

namespace causant {

// The leading eigenfunctions of a centred kernel.
struct Features {
  Matrix values;                // Uncorrelated columns with mean 0 and variance 1.
  std::vector<double> weights;  // Their eigenvalues, over the largest.

  std::size_t size() const { return weights.size(); }
};

// Normal scores in which values within `resolution` of their neighbours are tied.
Array<double> normal_scores_to(double resolution, std::span<const double> values,
                               const Context& context);

// Of the Gaussian kernel of bandwidth 1 on normal scores.
Features score_features(std::span<const double> scores, const Context& context);
// The contrasts of a categorical column, equally weighted.
Features category_features(const ColumnBasis& column);
// Of the product of the columns' kernels.
Features joint_features(std::vector<Features> columns, const Context& context);

// No variable has more.
inline constexpr std::size_t kMostFeatures = 24;

}  // namespace causant
