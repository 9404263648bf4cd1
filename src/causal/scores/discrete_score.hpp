// Scores of categorical columns, from the counts of their combinations.
#pragma once

#include "base/cache.hpp"
#include "causal/scores/family_score.hpp"
#include "numeric/grouping.hpp"

namespace causant {

class DiscreteScore final : public FamilyScore {
 public:
  enum class Form {
    // The marginal likelihood under a uniform Dirichlet prior worth `strength` rows, with odds of
    // one to the number of columns on each edge.
    bdeu,
    // The log-likelihood, less `strength` (log n)/2 for each free probability.
    bic,
  };
  // No group of a column is empty.
  DiscreteScore(std::vector<Grouping> columns, Form form, double strength, const Context& context);

  double of(Node child, std::span<const Node> parents) const override;
  std::vector<double> gains(Node child, std::span<const Node> parents,
                            std::span<const Node> candidates) const override;

 private:
  // The score of some columns' joint table. A family's is its own less that of its parents.
  struct Joint {
    double score;
    std::size_t bytes() const { return 256; }  // With its key, and the cache's links.
  };

  Grouping cells_of(std::span<const Node> nodes) const;
  Grouping split(Grouping cells, Node by) const;
  Joint joint(std::span<const Node> nodes, const Grouping& cells) const;
  double joint_score(const Nodes& nodes) const;
  // What each candidate adds to the joint score of the nodes.
  std::vector<double> joint_gains(const Nodes& nodes, std::span<const Node> candidates) const;

  std::vector<Grouping> columns_;
  Form form_;
  double strength_;
  const Context& context_;
  Cache<Nodes, Joint> joints_;
};

}  // namespace causant
