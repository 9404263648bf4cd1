// Causal orders, and the DAGs of a partly directed graph.
#pragma once

#include <optional>

#include "graph/graph.hpp"

namespace causant {

// The nodes with an edge "-->" into `node`, and those with one from it.
Nodes parents_of(const Graph& graph, Node node);
Nodes children_of(const Graph& graph, Node node);

// The nodes of one cycle of "-->" edges, in its order; empty if there is none.
Nodes directed_cycle(const Graph& graph);
// Such as "a --> b --> a".
std::string cycle_text(std::span<const std::string> names, std::span<const Node> cycle);

// Parents before children, with ties by name. Fails unless the graph is a DAG, naming the edge or
// the cycle, and `user`, which is what needs one.
Nodes topological_order(const Graph& dag, std::string_view user);

// Directs every "---" edge with no cycle and no new unshielded collider, if that can be done (Dor
// and Tarsi). Ties go by name.
std::optional<Graph> dag_extension(const Graph& pdag);

}  // namespace causant
