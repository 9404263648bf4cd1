#include "graph/described.hpp"

#include "base/error.hpp"
#include "base/records.hpp"
#include "graph/formats/formats.hpp"

namespace causant {
namespace {

// The narrowest kind that the marks allow.
std::string kind_of(const std::vector<Edge>& edges) {
  std::string kind = "dag";
  for (const Edge& edge : edges) {
    const std::string_view mark = edge.mark;
    if (mark.find('o') != std::string_view::npos) return "pag";
    if (mark == "<->") kind = "mag";
    if (mark == "---" && kind == "dag") kind = "pdag";
  }
  return kind;
}

}  // namespace

Result edge_fields(const Graph& graph) {
  const std::vector<Edge> edges = graph.edges();
  Result fields;
  set_field(fields, "from", edges, [&](Edge edge) { return graph.names()[edge.from]; });
  set_field(fields, "mark", edges, [](Edge edge) { return std::string(edge.mark); });
  set_field(fields, "to", edges, [&](Edge edge) { return graph.names()[edge.to]; });
  return fields;
}

DescribedGraph described(Graph graph, Result description) {
  std::vector<Edge> edges = graph.edges();
  if (!description.find("kind")) description.set("kind", kind_of(edges));
  if (!description.find("nodes")) description.set("nodes", graph.names());
  if (!description.find("edges")) description.set_records("edges", edge_fields(graph));
  return {std::move(graph), std::move(edges),
          std::make_shared<const Result>(std::move(description))};
}

std::shared_ptr<const DescribedGraph> graph_option(const Settings& settings, std::string_view key) {
  if (auto graph = settings.handle<DescribedGraph>(key)) return graph;
  if (!settings.has(key))
    fail(Status::invalid_argument, "option ", in_quotes(key), " must give a graph");
  return std::make_shared<const DescribedGraph>(read_graph(settings.text(key)));
}

}  // namespace causant
