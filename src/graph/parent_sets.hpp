// The parents that one node can have in the DAGs of a partly directed graph.
#pragma once

#include <optional>

#include "base/context.hpp"
#include "graph/graph.hpp"

namespace causant {

// With the arrows that Meek's rules add, if some DAG has its edges and unshielded colliders.
std::optional<Graph> completed(const Graph& pdag, const Context& context);
// The sets of x's "---" neighbours that can point into it with no new collider there.
std::vector<Nodes> possible_new_parents(const Graph& pdag, Node x);
// With those pointing into x and the others away, completed; absent if no member is like that.
std::optional<Graph> with_new_parents(const Graph& pdag, Node x, const Nodes& parents,
                                      const Context& context);

}  // namespace causant
