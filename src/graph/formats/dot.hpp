// Graphviz's DOT language.
#pragma once

#include "graph/graph.hpp"

namespace causant {

// Whatever a name holds, it is shown as that text, and is never read as DOT.
std::string to_dot(const Graph& graph);

}  // namespace causant
