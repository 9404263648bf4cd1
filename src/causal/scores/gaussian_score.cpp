#include "causal/scores/gaussian_score.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/vector_math.hpp"

namespace causant {
namespace {

// Added to each variance. Unlike a floor on the residuals it keeps equivalent DAGs at one score
// when columns are collinear.
constexpr double kJitter = 1e-11;
constexpr double kExact = 1e-9;

// Gaussian elimination on the lower triangle, which leaves the pivots on the diagonal.
void eliminate(Matrix& symmetric) {
  for (std::size_t j = 0; j < symmetric.rows(); ++j) {
    const double pivot = symmetric(j, j) = std::max(symmetric(j, j), kJitter);
    for (std::size_t k = j + 1; k < symmetric.rows(); ++k) {
      const double multiplier = symmetric(k, j) / pivot;
      for (std::size_t i = k; i < symmetric.rows(); ++i) {
        symmetric(i, k) -= multiplier * symmetric(i, j);
      }
    }
  }
}

}  // namespace

GaussianScore::GaussianScore(const Moments& moments, double penalty,
                             std::span<const std::size_t> starts)
    : starts_{0}, rows_(moments.count), cost_(penalty * std::log(moments.count) / 2) {
  const std::size_t nodes = starts.empty() ? moments.means.size() : starts.size() - 1;
  const auto start = [&](Node node) { return starts.empty() ? node : starts[node]; };
  Nodes varying;
  for (Node node = 0; node < nodes; ++node) {
    for (std::size_t j = start(node); j < start(node + 1); ++j) {
      if (moments.products(j, j) > 0) varying.push_back(j);
    }
    starts_.push_back(varying.size());
  }
  const Matrix all = moments.correlations();
  correlations_ = Matrix(varying.size(), varying.size());
  for (std::size_t j = 0; j < varying.size(); ++j) {
    for (std::size_t i = 0; i < varying.size(); ++i) {
      correlations_(i, j) = i == j ? 1 + kJitter : all(varying[i], varying[j]);
    }
  }
}

Nodes GaussianScore::features_of(Node child, std::span<const Node> parents) const {
  Nodes features;
  features.reserve(parents.size() + 1);
  for (std::size_t k = 0; k <= parents.size(); ++k) {
    const Node node = k < parents.size() ? parents[k] : child;
    for (std::size_t j = starts_[node]; j < starts_[node + 1]; ++j) features.push_back(j);
  }
  return features;
}

std::vector<double> GaussianScore::residual_variances(Node child,
                                                      std::span<const Node> parents) const {
  const Nodes features = features_of(child, parents);
  const std::size_t size = features.size();
  Matrix family(size, size);
  for (std::size_t j = 0; j < size; ++j) {
    for (std::size_t i = j; i < size; ++i) family(i, j) = correlations_(features[i], features[j]);
  }
  eliminate(family);
  std::vector<double> variances;
  for (std::size_t j = size - width(child); j < size; ++j) variances.push_back(family(j, j));
  return variances;
}

double GaussianScore::of(Node child, std::span<const Node> parents) const {
  double score = 0;
  for (const double variance : residual_variances(child, parents)) {
    score -= rows_ / 2 * std::log(variance);
  }
  std::size_t coefficients = 0;
  for (const Node parent : parents) coefficients += width(parent) * width(child);
  return score - cost_ * coefficients;
}

bool GaussianScore::is_exact(Node child, std::span<const Node> parents) const {
  return std::ranges::any_of(residual_variances(child, parents),
                             [](double variance) { return variance < kExact; });
}

double GaussianScore::log_spread(Node node, ConstView loadings) const {
  const std::size_t first = starts_[node];
  Matrix block(width(node), width(node));
  for (std::size_t j = 0; j < block.rows(); ++j) {
    for (std::size_t i = j; i < block.rows(); ++i) {
      block(i, j) = correlations_(first + i, first + j);
      for (std::size_t k = 0; k < loadings.columns; ++k) {
        block(i, j) -= loadings(first + i, k) * loadings(first + j, k);
      }
    }
  }
  eliminate(block);
  double total = 0;
  for (std::size_t j = 0; j < block.rows(); ++j) total += std::log(block(j, j));
  return total;
}

// The likelihood gains as much from a candidate's explaining the child as from the child's
// explaining the candidate, so one partial Cholesky factor serves them all.
std::vector<double> GaussianScore::gains(Node child, std::span<const Node> parents,
                                         std::span<const Node> candidates) const {
  const Nodes features = features_of(child, parents);
  const std::size_t given = features.size() - width(child);
  Matrix loadings(correlations_.rows(), features.size());
  Array<double> before(correlations_.rows(), 1 + kJitter);
  Array<double> after = before;
  for (std::size_t j = 0; j < features.size(); ++j) {
    if (j == given) before = after;
    const std::span<double> column = loadings.column(j);
    std::ranges::copy(correlations_.column(features[j]), column.begin());
    for (std::size_t k = 0; k < j; ++k) {
      add_scaled(loadings.column(k), -loadings(features[j], k), column);
    }
    shift_and_scale(column, 0, 1 / std::sqrt(std::max(column[features[j]], kJitter)));
    add_squares(column, -1, after);
  }
  std::vector<double> gains(candidates.size(), -HUGE_VAL);
  if (width(child) == 0) return gains;
  for (std::size_t k = 0; k < candidates.size(); ++k) {
    const Node node = candidates[k];
    if (width(node) == 0 || features.size() + width(node) > rows_ / 2) continue;
    const std::size_t j = starts_[node];
    const double information =
        width(node) == 1
            ? std::log(std::max(before[j], kJitter) / std::max(after[j], kJitter))
            : log_spread(node, loadings.view().column_range(0, given)) - log_spread(node, loadings);
    gains[k] = rows_ / 2 * information - cost_ * width(node) * width(child);
  }
  return gains;
}

}  // namespace causant
