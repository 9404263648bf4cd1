// How far a graph is from another.
#pragma once

#include "base/result.hpp"
#include "graph/graph.hpp"

namespace causant {

// Nodes match by name. causant/graph_tools.h lists the keys.
Result compare_graphs(const Graph& found, const Graph& truth);

}  // namespace causant
