#include "graph/parent_sets.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "graph/order.hpp"
#include "graph/orientation.hpp"

namespace causant {
namespace {

constexpr std::size_t kMostParentSets = 4096;

std::size_t collider_count(const Graph& graph) {
  return std::ranges::count_if(unshielded_triples(graph), [&](const Triple& triple) {
    return graph.directed(triple.x, triple.middle) && graph.directed(triple.y, triple.middle);
  });
}

}  // namespace

std::optional<Graph> completed(const Graph& pdag, const Context& context) {
  if (!dag_extension(pdag)) return std::nullopt;
  Graph complete = pdag;
  const std::set<Triple> ambiguous;
  Orienter(complete, ambiguous, context).apply_meek_rules();
  return complete;
}

std::vector<Nodes> possible_new_parents(const Graph& pdag, Node x) {
  const Nodes parents = parents_of(pdag, x);
  std::vector<Nodes> sets(1);
  for (const Node near : name_order(pdag.names())) {
    const auto is_near = [&](Node other) { return pdag.adjacent(near, other); };
    if (!pdag.undirected(x, near) || !std::ranges::all_of(parents, is_near)) continue;
    for (std::size_t k = 0, count = sets.size(); k < count; ++k) {
      if (!std::ranges::all_of(sets[k], is_near)) continue;
      Nodes larger = sets[k];
      larger.push_back(near);
      sets.push_back(std::move(larger));
    }
    if (sets.size() > kMostParentSets) {
      fail(Status::invalid_argument, in_quotes(pdag.names()[x]), " has more than ", kMostParentSets,
           " possible sets of parents; direct some of its edges");
    }
  }
  return sets;
}

std::optional<Graph> with_new_parents(const Graph& pdag, Node x, const Nodes& parents,
                                      const Context& context) {
  Graph directed = pdag;
  for (const Node near : pdag.neighbours(x)) {
    if (pdag.undirected(x, near)) directed.set_directed(x, near);
  }
  for (const Node parent : parents) directed.set_directed(parent, x);
  if (collider_count(directed) != collider_count(pdag)) return std::nullopt;
  return completed(directed, context);
}

}  // namespace causant
