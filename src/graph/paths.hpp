// Questions about the paths of a graph.
#pragma once

#include "graph/graph.hpp"

namespace causant {

// Whether "-->" edges lead from `from` to `to`, in at least one step.
bool has_directed_path(const Graph& graph, Node from, Node to);

// For each node, the first node that a path of any edges joins it to.
Nodes connected_components(const Graph& graph);

// Whether `given`, which holds neither x nor y, blocks every path between them in a DAG.
bool d_separated(const Graph& dag, Node x, Node y, std::span<const Node> given);

}  // namespace causant
