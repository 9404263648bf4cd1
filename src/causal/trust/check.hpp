// Testing the independences that a graph implies.
#pragma once

#include "base/table.hpp"
#include "graph/described.hpp"

namespace causant {

OptionSpecs check_options();

// causant/graph_trust.h lists the keys.
Result check_graph(const DescribedGraph& graph, const Table& data, const Options& options);

}  // namespace causant
