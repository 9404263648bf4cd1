// The Bayesian information criterion of linear Gaussian models, from moments alone.
#pragma once

#include "causal/scores/family_score.hpp"
#include "numeric/moments.hpp"

namespace causant {

// -(n/2) log det(residual correlations) - penalty (log n)/2 for each coefficient. With the
// indicators of a column's categories as its features, it is the degenerate Gaussian score of
// Andrews, Ramsey and Cooper.
class GaussianScore final : public FamilyScore {
 public:
  // Node j has the features from starts[j] up to starts[j + 1]; with no `starts`, feature j alone.
  explicit GaussianScore(const Moments& moments, double penalty = 1,
                         std::span<const std::size_t> starts = {});

  double of(Node child, std::span<const Node> parents) const override;
  // A family may have half as many features as there are rows.
  std::vector<double> gains(Node child, std::span<const Node> parents,
                            std::span<const Node> candidates) const override;
  // Whether the parents fix some combination of the child's features, but for rounding.
  bool is_exact(Node child, std::span<const Node> parents) const;
  // Whether the rows can bear no further parent.
  bool is_crowded(Node child, std::span<const Node> parents) const {
    return features_of(child, parents).size() + 1 > rows_ / 2;
  }

 private:
  std::size_t width(Node node) const { return starts_[node + 1] - starts_[node]; }
  // The parents' features, then the child's.
  Nodes features_of(Node child, std::span<const Node> parents) const;
  // Each of the child's features' variance, given the parents' and the child's earlier ones.
  std::vector<double> residual_variances(Node child, std::span<const Node> parents) const;
  // The log determinant of a node's correlations, less the products of these loadings.
  double log_spread(Node node, ConstView loadings) const;

  Matrix correlations_;  // Of the features that vary.
  std::vector<std::size_t> starts_;
  double rows_;
  double cost_;  // Of one coefficient.
};

}  // namespace causant
