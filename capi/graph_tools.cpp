#include "causant/graph_tools.h"

#include "base/whole_file.hpp"
#include "graph/conversion.hpp"
#include "graph/distance.hpp"
#include "graph/draft.hpp"
#include "graph/formats/formats.hpp"
#include "graph_handle.hpp"
#include "guard.hpp"

using namespace causant;
using namespace causant::capi;

namespace {

const DescribedGraph& held(const causant_graph* graph) {
  return *non_null(graph, "graph")->described;
}

template <class Make>
int32_t guard_graph(causant_graph** graph, causant_error** error, const Make& make) {
  return guard_new(graph, error, [&] { return std::make_shared<const DescribedGraph>(make()); });
}

}  // namespace

int32_t causant_graph_create(const char* const* nodes, int64_t node_count, const int64_t* from,
                             const char* const* marks, const int64_t* to, int64_t edge_count,
                             const char* kind, causant_graph** graph, causant_error** error) {
  return guard_graph(graph, error, [&] {
    const std::vector<std::string> names = checked_texts(nodes, node_count, "nodes");
    const auto causes = checked_list(from, edge_count, "from");
    const auto effects = checked_list(to, edge_count, "to");
    GraphDraft draft;
    for (const std::string& name : names) draft.add_node(name);
    for (std::size_t k = 0; k < causes.size(); ++k) {
      draft.add_edge(names[checked_index(causes[k], names.size(), "a node in from")],
                     marks ? non_null(marks[k], "a mark") : "-->",
                     names[checked_index(effects[k], names.size(), "a node in to")]);
    }
    return draft.finish(kind ? kind : "");
  });
}

int32_t causant_graph_read(const char* path, causant_graph** graph, causant_error** error) {
  return guard_graph(graph, error, [&] { return read_graph(non_null(path, "path")); });
}

int32_t causant_graph_parse(const char* text, int64_t size, causant_graph** graph,
                            causant_error** error) {
  return guard_graph(graph, error, [&] {
    const std::span<const char> checked = checked_list(text, size, "text");
    return parse_graph({checked.data(), checked.size()});
  });
}

int32_t causant_graph_to_text(const causant_graph* graph, const char* format, causant_buffer** text,
                              causant_error** error) {
  return guard_new(text, error,
                   [&] { return format_graph(held(graph), non_null(format, "format")); });
}

int32_t causant_graph_write(const causant_graph* graph, const char* path, const char* format,
                            causant_error** error) {
  return guard(error, [&] {
    const std::string file = non_null(path, "path");
    replace_whole_file(file, format_graph(held(graph), format ? format : format_of_path(file)));
  });
}

int32_t causant_graph_convert(const causant_graph* graph, const char* kind,
                              const causant_options* options, causant_graph** converted,
                              causant_error** error) {
  return guard_graph(converted, error, [&] {
    return convert_graph(held(graph), non_null(kind, "kind"), options_of(options));
  });
}

int32_t causant_graph_separated(const causant_graph* graph, const char* const* x, int64_t x_count,
                                const char* const* y, int64_t y_count, const char* const* given,
                                int64_t given_count, int32_t* separated, causant_error** error) {
  return guard(error, [&] {
    *non_null(separated, "separated") =
        is_separated(held(graph), checked_texts(x, x_count, "x"), checked_texts(y, y_count, "y"),
                     checked_texts(given, given_count, "given"));
  });
}

int32_t causant_graph_compare(const causant_graph* graph, const causant_graph* truth,
                              causant_result** result, causant_error** error) {
  return guard_result(result, error, [&] {
    return compare_graphs(held(graph).graph, non_null(truth, "truth")->described->graph);
  });
}

int32_t causant_options_set_graph(causant_options* options, const char* key,
                                  const causant_graph* graph, causant_error** error) {
  return guard(error, [&] {
    const std::string text =
        concat("a ", held(graph).kind(), " of ", held(graph).edges.size(), " edges");
    non_null(options, "options")
        ->options.values.insert_or_assign(
            non_null(key, "key"),
            OptionHandle{.text = text, .object = graph->described, .kind = "graph"});
  });
}
