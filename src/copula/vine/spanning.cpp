#include "copula/vine/spanning.hpp"

#include <algorithm>
#include <numeric>

#include "copula/vine/structure.hpp"

namespace causant::copula {
namespace {

using Positions = std::vector<std::size_t>;

// Kruskal's rule, passing over the edges that would give a node too many.
Positions greedy(std::size_t nodes, const std::vector<WeightedEdge>& edges,
                 std::size_t most_degree) {
  Positions order(edges.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t k) { return std::pair(-edges[k].weight, k); });
  DisjointSets joined(nodes);
  std::vector<std::size_t> degrees(nodes, 0);
  Positions chosen;
  for (const std::size_t k : order) {
    const auto [a, b, weight] = edges[k];
    if (std::max(degrees[a], degrees[b]) == most_degree || !joined.join(a, b)) continue;
    ++degrees[a];
    ++degrees[b];
    chosen.push_back(k);
  }
  return chosen;
}

Positions star(std::size_t nodes, const std::vector<WeightedEdge>& edges) {
  std::vector<double> totals(nodes, 0.0);
  for (const auto& [a, b, weight] : edges) {
    totals[a] += weight;
    totals[b] += weight;
  }
  const std::size_t centre = std::ranges::max_element(totals) - totals.begin();
  Positions chosen;
  for (std::size_t k = 0; k < edges.size(); ++k) {
    if (edges[k].a == centre || edges[k].b == centre) chosen.push_back(k);
  }
  return chosen;
}

Positions nodes_along(std::size_t nodes, const std::vector<WeightedEdge>& edges,
                      const Positions& chosen) {
  std::vector<Positions> neighbours(nodes);
  for (const std::size_t k : chosen) {
    neighbours[edges[k].a].push_back(edges[k].b);
    neighbours[edges[k].b].push_back(edges[k].a);
  }
  Positions along(1, std::ranges::find(neighbours, 1U, &Positions::size) - neighbours.begin());
  while (along.size() < nodes) {
    const std::size_t next = neighbours[along.back()].front();
    std::erase(neighbours[next], along.back());
    along.push_back(next);
  }
  return along;
}

Positions path(std::size_t nodes, const std::vector<WeightedEdge>& edges) {
  Positions along = nodes_along(nodes, edges, greedy(nodes, edges, 2));
  Positions edge_at(nodes * nodes);
  for (std::size_t k = 0; k < edges.size(); ++k) {
    edge_at[edges[k].a * nodes + edges[k].b] = edge_at[edges[k].b * nodes + edges[k].a] = k;
  }
  // Between two places on the path. Off either end it is 0.
  const auto weight = [&](std::size_t i, std::size_t j) {
    return std::max(i, j) < nodes ? edges[edge_at[along[i] * nodes + along[j]]].weight : 0;
  };
  for (bool improved = true; improved;) {
    improved = false;
    for (std::size_t i = 0; i < nodes; ++i) {
      for (std::size_t j = i + 1; j < nodes; ++j) {
        if (!(weight(i - 1, j) + weight(i, j + 1) >
              (weight(i - 1, i) + weight(j, j + 1)) * (1 + 1e-12)))
          continue;
        std::reverse(along.begin() + i, along.begin() + j + 1);
        improved = true;
      }
    }
  }
  Positions chosen;
  for (std::size_t i = 1; i < nodes; ++i)
    chosen.push_back(edge_at[along[i - 1] * nodes + along[i]]);
  return chosen;
}

}  // namespace

Positions spanning_tree(std::size_t nodes, const std::vector<WeightedEdge>& edges,
                        TreeShape shape) {
  if (shape == TreeShape::star) return star(nodes, edges);
  return shape == TreeShape::path ? path(nodes, edges) : greedy(nodes, edges, nodes);
}

}  // namespace causant::copula
