// Tetrad's text: "Graph Nodes:", their names, "Graph Edges:", and a numbered line for each.
#include <algorithm>

#include "graph/draft.hpp"
#include "graph/formats/formats.hpp"
#include "graph/formats/text_file.hpp"

namespace causant {
namespace {

// Tetrad has no quoting, so only a name that it could not read gets any.
std::string word_of(const std::string& name) {
  if (name.find_first_of("\t\r\n") != std::string::npos) {
    fail(Status::bad_data, "Tetrad's text cannot hold the tab or line break in ", in_quotes(name));
  }
  const bool is_plain = name.find_first_of(" ;,\"") == std::string::npos && !name.ends_with(':') &&
                        !name.starts_with('(');
  return is_plain ? name : csv_quoted(name);
}

void add_nodes(GraphDraft& draft, const csv::Line& line) {
  const bool has_semicolons = line.text.find(';') != std::string::npos;
  const bool has_commas = line.text.find(',') != std::string::npos;
  for (const csv::Record& record : records_of({&line, 1}, has_semicolons ? ';'
                                                          : has_commas   ? ','
                                                                         : ' ')) {
    for (const std::string& name : record.cells) {
      // Brackets mark a hidden node.
      const bool is_hidden = name.starts_with('(') && name.ends_with(')') &&
                             line.text.find(csv_quoted(name)) == std::string::npos;
      if (!name.empty()) draft.add_node(is_hidden ? name.substr(1, name.size() - 2) : name);
    }
  }
}

// "3. a --> b", perhaps with notes after it.
void add_edge(GraphDraft& draft, const csv::Line& line) {
  const std::vector<csv::Record> records = records_of({&line, 1}, ' ');
  if (records.empty()) return;
  std::span<const std::string> words = records[0].cells;
  if (words.size() > 3 && words[0].ends_with('.')) words = words.subspan(1);
  if (words.size() < 3) fail(Status::bad_data, "an edge is written as in '1. a --> b'");
  for (const std::string& name : {words[0], words[2]}) {
    if (!draft.has_node(name)) fail(Status::bad_data, in_quotes(name), " is not among the nodes");
  }
  draft.add_edge(words[0], words[1], words[2]);
}

}  // namespace

std::string to_tetrad(const DescribedGraph& graph) {
  std::vector<std::string> words;
  for (const std::string& name : graph.graph.names()) words.push_back(word_of(name));
  std::string text = concat("Graph Nodes:\n", join(words, ";"), "\n\nGraph Edges:\n");
  for (std::size_t number = 0; const Edge& edge : graph.edges) {
    text += concat(++number, ". ", words[edge.from], " ", edge.mark, " ", words[edge.to], "\n");
  }
  return text;
}

DescribedGraph from_tetrad(std::string_view text) {
  GraphDraft draft;
  std::string section;
  bool has_edges = false;
  for (csv::Line& line : lines_of(text)) try {
      const std::string lower = ascii_lower(trim(line.text));
      if (lower.starts_with("graph nodes") || lower.starts_with("graph edges")) {
        section = lower.substr(0, lower.find(':'));
        line.text.erase(0, std::min(line.text.find(':'), line.text.size() - 1) + 1);
      } else if (lower.ends_with(':') || lower.starts_with("ambiguous triples")) {
        section.clear();
      }
      has_edges |= section == "graph edges";
      if (section == "graph nodes") add_nodes(draft, line);
      if (section == "graph edges") add_edge(draft, line);
    } catch (const Error& error) {
      fail(error.status(), "line ", line.number, ": ", error.what());
    }
  // A misspelt heading would otherwise lose every edge.
  if (!has_edges) fail(Status::bad_data, "Tetrad's text needs the line 'Graph Edges:'");
  return draft.finish();
}

}  // namespace causant
