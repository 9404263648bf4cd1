// A graph's description as JSON, of which `nodes`, `edges` and `kind` are read back.
#include "base/json.hpp"
#include "base/error.hpp"
#include "graph/draft.hpp"
#include "graph/formats/formats.hpp"

namespace causant {

std::string to_graph_json(const DescribedGraph& graph) { return to_json(*graph.description); }

DescribedGraph from_graph_json(std::string_view text) try {
  const auto text_or = [](const Json* value, const char* usual) {
    return value ? value->text() : usual;
  };
  const Json whole = Json::parse(text);
  GraphDraft draft;
  if (const Json* nodes = whole.find("nodes")) {
    for (const Json& name : nodes->items()) draft.add_node(name.text());
  }
  for (const Json& edge : whole.at("edges").items()) {
    draft.add_edge(edge.at("from").text(), text_or(edge.find("mark"), "-->"), edge.at("to").text());
  }
  return draft.finish(text_or(whole.find("kind"), ""));
} catch (const JsonError& error) {
  fail(Status::bad_data,
       "a graph in JSON has 'edges', each with the names 'from' and 'to': ", error.what());
}

}  // namespace causant
