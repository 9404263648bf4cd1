#include "graph/order.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"

namespace causant {
namespace {

// Kahn's algorithm. It leaves out the nodes on or below a cycle.
Nodes acyclic_order(const Graph& graph) {
  const Nodes by_name = name_order(graph.names());
  Nodes ranks(graph.size());
  Nodes waiting(graph.size());
  std::set<std::size_t> ready;
  for (std::size_t rank = 0; rank < graph.size(); ++rank) {
    const Node node = by_name[rank];
    ranks[node] = rank;
    waiting[node] = parents_of(graph, node).size();
    if (waiting[node] == 0) ready.insert(rank);
  }
  Nodes order;
  while (!ready.empty()) {
    order.push_back(by_name[ready.extract(ready.begin()).value()]);
    for (const Node child : children_of(graph, order.back())) {
      if (--waiting[child] == 0) ready.insert(ranks[child]);
    }
  }
  return order;
}

// Whether every edge that remains at the node can point into it, making no new collider.
bool can_come_last(const Graph& pdag, Node node, const std::vector<bool>& is_gone) {
  for (const Node near : pdag.neighbours(node)) {
    if (is_gone[near]) continue;
    if (pdag.directed(node, near)) return false;
    if (!pdag.undirected(node, near)) continue;
    for (const Node other : pdag.neighbours(node)) {
      if (other != near && !is_gone[other] && !pdag.adjacent(near, other)) return false;
    }
  }
  return true;
}

}  // namespace

Nodes parents_of(const Graph& graph, Node node) {
  Nodes parents = graph.neighbours(node);
  std::erase_if(parents, [&](Node near) { return !graph.directed(near, node); });
  return parents;
}

Nodes children_of(const Graph& graph, Node node) {
  Nodes children = graph.neighbours(node);
  std::erase_if(children, [&](Node near) { return !graph.directed(node, near); });
  return children;
}

Nodes directed_cycle(const Graph& graph) {
  std::vector<bool> is_ordered(graph.size());
  for (const Node node : acyclic_order(graph)) is_ordered[node] = true;
  const auto is_left = [&](Node node) { return !is_ordered[node]; };
  const Nodes by_name = name_order(graph.names());
  const auto start = std::ranges::find_if(by_name, is_left);
  if (start == by_name.end()) return {};
  // Each node that is left has a parent that is left, so going up must come round.
  Nodes walk;
  Node node = *start;
  while (std::ranges::count(walk, node) == 0) {
    walk.push_back(node);
    const Nodes parents = parents_of(graph, node);
    node = *std::ranges::find_if(parents, is_left);
  }
  Nodes cycle(std::ranges::find(walk, node), walk.end());
  std::reverse(cycle.begin() + 1, cycle.end());
  return cycle;
}

std::string cycle_text(std::span<const std::string> names, std::span<const Node> cycle) {
  std::string text;
  for (const Node node : cycle) text += names[node] + " --> ";
  return text + names[cycle.front()];
}

Nodes topological_order(const Graph& dag, std::string_view user) {
  for (const Edge& edge : dag.edges()) {
    if (dag.directed(edge.from, edge.to)) continue;
    fail(Status::invalid_argument, user, " needs a DAG, but the graph has the edge ",
         dag.names()[edge.from], " ", edge.mark, " ", dag.names()[edge.to]);
  }
  Nodes order = acyclic_order(dag);
  if (order.size() == dag.size()) return order;
  fail(Status::invalid_argument, user, " needs a DAG, but the graph has the cycle ",
       cycle_text(dag.names(), directed_cycle(dag)));
}

std::optional<Graph> dag_extension(const Graph& pdag) {
  Graph dag = pdag;
  std::vector<bool> is_gone(pdag.size());
  Nodes left = name_order(pdag.names());
  while (!left.empty()) {
    const auto last = std::find_if(left.rbegin(), left.rend(),
                                   [&](Node node) { return can_come_last(pdag, node, is_gone); });
    if (last == left.rend()) return std::nullopt;
    for (const Node near : pdag.neighbours(*last)) {
      if (!is_gone[near] && pdag.undirected(near, *last)) dag.set_directed(near, *last);
    }
    is_gone[*last] = true;
    left.erase(std::next(last).base());
  }
  return dag;
}

}  // namespace causant
