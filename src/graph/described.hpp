// What a graph handle holds.
#pragma once

#include "base/result.hpp"
#include "base/settings.hpp"
#include "graph/graph.hpp"

namespace causant {

struct DescribedGraph {
  Graph graph;
  std::vector<Edge> edges;
  ResultPtr description;

  // "dag", "cpdag", "pdag", "mag", "pag" or "undirected".
  const std::string& kind() const { return description->get<std::string>("kind"); }
};

// Adds to the description whichever of `kind`, `nodes` and `edges` it lacks.
DescribedGraph described(Graph graph, Result description = {});

// The table `edges`: from, mark and to, in the order of Graph::edges().
Result edge_fields(const Graph& graph);

// The value of an option made by handle_option(key, "graph", ...): a handle, or a graph file.
std::shared_ptr<const DescribedGraph> graph_option(const Settings& settings, std::string_view key);

}  // namespace causant
