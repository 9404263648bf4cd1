#include "causant/graph.h"

#include "causal/discovery/search.hpp"
#include "graph_handle.hpp"
#include "result_access.hpp"
#include "subject_of.hpp"

using namespace causant;
using namespace causant::capi;

int32_t causant_graph_discover(const causant_data* data, const char* method,
                               const causant_options* options, causant_graph** graph,
                               causant_error** error) {
  return guard_new(graph, error, [&] {
    const Subject subject = subject_of(data, options, Subject::Use::search);
    DescribedGraph found = discover(subject.table, method_of(method), subject.options);
    found.description = std::make_shared<const Result>(subject.noted(*found.description));
    return std::make_shared<const DescribedGraph>(std::move(found));
  });
}

int64_t causant_graph_node_count(const causant_graph* graph) {
  return graph ? graph->described->graph.size() : 0;
}

const char* causant_graph_node_name(const causant_graph* graph, int64_t node) {
  if (!is_index(node, causant_graph_node_count(graph))) return nullptr;
  return graph->described->graph.names()[node].c_str();
}

int64_t causant_graph_edge_count(const causant_graph* graph) {
  return graph ? graph->described->edges.size() : 0;
}

int32_t causant_graph_edge(const causant_graph* graph, int64_t edge, int64_t* from,
                           const char** mark, int64_t* to, causant_error** error) {
  return guard(error, [&] {
    const std::vector<Edge>& edges = non_null(graph, "graph")->described->edges;
    const Edge& found = edges[checked_index(edge, edges.size(), "edge")];
    if (from) *from = found.from;
    if (mark) *mark = found.mark;
    if (to) *to = found.to;
  });
}

int32_t causant_graph_describe(const causant_graph* graph, causant_result** result,
                               causant_error** error) {
  return guard_new(result, error, [&] { return non_null(graph, "graph")->described->description; });
}

int32_t causant_result_graph(const causant_result* result, const char* key, causant_graph** graph,
                             causant_error** error) {
  return guard_new(graph, error, [&] {
    const auto& handle = typed_value<Handle>(result, key, "a graph");
    if (handle.kind != "graph") fail_type(handle, key, "a graph");
    return std::static_pointer_cast<const DescribedGraph>(handle.object);
  });
}

void causant_graph_free(causant_graph* graph) { delete graph; }
