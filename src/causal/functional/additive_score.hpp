// Each column as a sum of smooth functions of its parents, plus Gaussian noise.
#pragma once

#include "base/cache.hpp"
#include "base/table.hpp"
#include "causal/scores/family_score.hpp"
#include "numeric/distributions.hpp"
#include "numeric/moments.hpp"

namespace causant {

// The log-likelihood that generalised cross-validation expects of new rows, less a small charge for
// each parent. Equivalent DAGs differ in it, which is what directs the edges. One pass over the
// rows serves every fit.
class AdditiveScore final : public FamilyScore {
 public:
  // No cell is missing. A numeric column has `features` functions: itself, and then waves.
  AdditiveScore(const Table& table, std::size_t features, const Context& context);

  double of(Node child, std::span<const Node> parents) const override;
  std::vector<double> gains(Node child, std::span<const Node> parents,
                            std::span<const Node> candidates) const override;

  // The F test of one parent's function beside those of the others.
  Tail significance(Node child, Node parent, const Nodes& others) const;
  bool is_exact(Node child, const Nodes& parents) const;

 private:
  struct Fit {
    double unexplained = 1;  // The residuals' share of the variance.
    double degrees = 0;
    std::size_t bytes() const { return 256; }  // With its key, and the cache's links.
  };

  std::size_t width(Node node) const { return starts_[node + 1] - starts_[node]; }
  bool is_effect(Node node) const { return width(node) > 0 && !table_[node].is_categorical(); }
  Fit fit(Node child, std::span<const Node> parents) const;
  Fit regress(Node child, std::span<const Node> parents) const;

  Table table_;
  const Context& context_;
  std::vector<std::size_t> starts_;
  Moments moments_;
  Cache<std::pair<Node, Nodes>, Fit> fits_;
};

}  // namespace causant
