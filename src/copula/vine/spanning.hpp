// Spanning trees of the greatest weight.
#pragma once

#include <cstddef>
#include <vector>

namespace causant::copula {

struct WeightedEdge {
  std::size_t a, b;
  double weight;
};

enum class TreeShape { any, star, path };

// The positions of the chosen edges. A star or a path needs every pair of nodes among the edges.
// The best path is a travelling salesman's, so that one is greedy, improved by reversals.
std::vector<std::size_t> spanning_tree(std::size_t nodes, const std::vector<WeightedEdge>& edges,
                                       TreeShape shape);

}  // namespace causant::copula
