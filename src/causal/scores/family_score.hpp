// All that a score-based search knows of the data.
#pragma once

#include "base/context.hpp"
#include "graph/graph.hpp"

namespace causant {

// A smaller change of score is rounding.
inline constexpr double kLeastGain = 1e-6;

// A DAG's score is the sum over its families, on the scale of a log-likelihood: higher is better.
// GES needs equivalent DAGs to score the same. Parents come in increasing order. Thread-safe.
class FamilyScore {
 public:
  virtual ~FamilyScore() = default;

  virtual double of(Node child, std::span<const Node> parents) const = 0;
  // What each of the `candidates`, none of them in the family, would add to it as a parent. Minus
  // infinity for one that the rows cannot bear.
  virtual std::vector<double> gains(Node child, std::span<const Node> parents,
                                    std::span<const Node> candidates) const = 0;
};

// An increasing list with one node more, or one fewer.
Nodes with_node(std::span<const Node> nodes, Node added);
Nodes without_node(std::span<const Node> nodes, Node removed);

}  // namespace causant
