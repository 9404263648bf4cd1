#include "graph/paths.hpp"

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

// A walk is open when its colliders are all given and its other nodes are not. Since a walk may
// turn back at a given descendant, no ancestors need be found.
bool d_separated(const Graph& dag, Node x, Node y, std::span<const Node> given) {
  std::vector<bool> is_given(dag.size());
  for (const Node node : given) is_given[node] = true;
  std::vector<bool> seen(2 * dag.size());
  for (std::vector<std::pair<Node, bool>> open = {{x, false}}; !open.empty();) {
    const auto [node, came_by_arrow] = open.back();
    open.pop_back();
    for (const Node next : dag.neighbours(node)) {
      const bool goes_by_arrow = dag.directed(node, next);
      const bool is_collider = came_by_arrow && !goes_by_arrow;
      if (is_collider != is_given[node] || seen[2 * next + goes_by_arrow]) continue;
      if (next == y) return false;
      seen[2 * next + goes_by_arrow] = true;
      open.emplace_back(next, goes_by_arrow);
    }
  }
  return true;
}

}  // namespace causant
