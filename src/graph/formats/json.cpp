// A graph's description as JSON, of which `nodes`, `edges` and `kind` are read back.
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "graph/draft.hpp"
#include "graph/formats/formats.hpp"

namespace causant {

std::string to_graph_json(const DescribedGraph& graph) { return to_json(*graph.description); }

DescribedGraph from_graph_json(std::string_view text) try {
  using Json = nlohmann::json;
  check_json_limits(text);
  const Json whole = Json::parse(text);
  GraphDraft draft;
  if (whole.contains("nodes")) {
    for (const Json& name : whole.at("nodes")) draft.add_node(name.get<std::string>());
  }
  for (const Json& edge : whole.at("edges")) {
    draft.add_edge(edge.at("from").get<std::string>(), edge.value("mark", "-->"),
                   edge.at("to").get<std::string>());
  }
  return draft.finish(whole.value("kind", ""));
} catch (const nlohmann::json::exception& error) {
  fail(Status::bad_data,
       "a graph in JSON has 'edges', each with the names 'from' and 'to': ", error.what());
}

}  // namespace causant
