// The graph of conditional dependences: an edge joins two nodes that are dependent given all the
// others. For a DAG, that is its moral graph.
#pragma once

#include "causal/discovery/search.hpp"

namespace causant {

SearchMethod undirected_method();

}  // namespace causant
