// From one kind of graph to another, and what a graph of any kind says of independence.
#pragma once

#include "base/context.hpp"
#include "graph/described.hpp"

namespace causant {

// `hidden`.
OptionSpecs conversion_options();

// Fails on a graph over lags: its nodes are x[t], x[t-1] and so on, and no edge joins two of the
// past. It goes by the names, which are all that a file keeps.
void refuse_lags(const Graph& graph);

// One graph, with no open marks, that has the independences of this one over the nodes that are not
// `hidden`: a DAG, a MAG or an undirected graph. Fails if there is none, naming the cause.
Graph member_of(const DescribedGraph& graph, std::span<const std::string> hidden = {});

// To the kind dag, cpdag, mag, pag or undirected, which is the skeleton.
DescribedGraph convert_graph(const DescribedGraph& graph, std::string_view kind,
                             const Options& options);

// Whether `given` separates every node of x from every node of y.
bool is_separated(const DescribedGraph& graph, std::span<const std::string> x,
                  std::span<const std::string> y, std::span<const std::string> given);

}  // namespace causant
