#include "graph/formats/formats.hpp"

#include <algorithm>

#include "graph/formats/dot.hpp"
#include "graph/formats/text_file.hpp"

namespace causant {

std::string format_graph(const DescribedGraph& graph, std::string_view format) {
  if (format == "dot") return to_dot(graph.graph);
  if (format == "json") return to_graph_json(graph);
  if (format == "graphml") return to_graphml(graph);
  if (format == "matrix") return to_matrix(graph);
  if (format == "edges") return to_edge_list(graph);
  if (format == "tetrad") return to_tetrad(graph);
  fail(Status::invalid_argument,
       "a graph's format is dot, json, graphml, matrix, edges or tetrad; not ", in_quotes(format));
}

std::string_view format_of_path(const std::string& path) {
  for (const auto& [extension, format] : {std::pair(".dot", "dot"),
                                          {".gv", "dot"},
                                          {".json", "json"},
                                          {".graphml", "graphml"},
                                          {".xml", "graphml"},
                                          {".csv", "matrix"},
                                          {".txt", "tetrad"}}) {
    if (ascii_lower(path).ends_with(extension)) return format;
  }
  fail(Status::invalid_argument, in_quotes(path),
       " ends in none of .dot, .json, .graphml, .csv and .txt, so name its format");
}

DescribedGraph parse_graph(std::string_view text) {
  text = text_body(text);
  const std::string_view content = trim(text);
  if (content.empty()) fail(Status::bad_data, "it is empty, so it holds no graph");
  if (starts_as_written_table(text)) return from_table(text);
  const std::string first = ascii_lower(trim(content.substr(0, content.find_first_of("\r\n"))));
  if (first.starts_with("<?xml") || first.starts_with("<graphml") || first.starts_with("<!")) {
    return from_graphml(text.substr(text.find('<')));
  }
  if (first.starts_with('{')) return from_graph_json(text);
  if (first.ends_with('{') && first.find("graph") != std::string::npos) {
    fail(Status::bad_data,
         "DOT is only written; give GraphML, JSON, Tetrad's text, a matrix or a list of edges");
  }
  const auto lists_nodes = [](const csv::Line& line) {
    return ascii_lower(trim(line.text)).starts_with("graph nodes");
  };
  const bool is_tetrad = std::ranges::any_of(lines_of(text), lists_nodes);
  return is_tetrad ? from_tetrad(text) : from_table(text);
}

DescribedGraph read_graph(const std::string& path) { return parsed_file(path, parse_graph); }

}  // namespace causant
