// Graphs as text.
#pragma once

#include "graph/described.hpp"

namespace causant {

// `format` is dot, json, graphml, matrix, edges or tetrad.
std::string format_graph(const DescribedGraph& graph, std::string_view format);
// The format that a path's extension stands for.
std::string_view format_of_path(const std::string& path);

// Any but dot. The text itself shows which.
DescribedGraph parse_graph(std::string_view text);
DescribedGraph read_graph(const std::string& path);

// Each format.
std::string to_graphml(const DescribedGraph& graph);
DescribedGraph from_graphml(std::string_view text);
std::string to_graph_json(const DescribedGraph& graph);
DescribedGraph from_graph_json(std::string_view text);
std::string to_tetrad(const DescribedGraph& graph);
DescribedGraph from_tetrad(std::string_view text);
std::string to_matrix(const DescribedGraph& graph);
std::string to_edge_list(const DescribedGraph& graph);
// A matrix or a list of edges.
DescribedGraph from_table(std::string_view text);
// As to_matrix or to_edge_list begin. Nothing is then guessed, since a name may look like anything.
bool starts_as_written_table(std::string_view text);

}  // namespace causant
