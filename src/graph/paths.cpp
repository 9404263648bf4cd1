#include "graph/paths.hpp"

#include "graph/ancestral.hpp"

namespace causant {

bool has_directed_path(const Graph& graph, Node from, Node to) {
  std::vector<bool> seen(graph.size());
  for (Nodes open = {from}; !open.empty();) {
    const Node node = open.back();
    open.pop_back();
    for (const Node next : graph.neighbours(node)) {
      if (seen[next] || !graph.directed(node, next)) continue;
      if (next == to) return true;
      seen[next] = true;
      open.push_back(next);
    }
  }
  return false;
}

Nodes connected_components(const Graph& graph) {
  const Node unseen = graph.size();
  Nodes first_of(graph.size(), unseen);
  for (Node first = 0; first < graph.size(); ++first) {
    for (Nodes open = {first}; !open.empty();) {
      const Node node = open.back();
      open.pop_back();
      if (first_of[node] != unseen) continue;
      first_of[node] = first;
      open.insert(open.end(), graph.neighbours(node).begin(), graph.neighbours(node).end());
    }
  }
  return first_of;
}

bool d_separated(const Graph& dag, Node x, Node y, std::span<const Node> given) {
  return m_separated(dag, x, y, given);
}

}  // namespace causant
