// Causal graphs (graph.h, graph_tools.h, graph_trust.h, effect.h).
#pragma once

#include <map>

#include "causant/cpp/data.hpp"

namespace causant {
inline namespace cpp17 {

struct Edge {
  std::string from, mark, to;
};

class Graph : public detail::Handle<causant_graph, causant_graph_free> {
 public:
  using Handle::Handle;
  // Its nodes are `nodes`, and then any others that the edges name.
  static Graph create(const std::vector<Edge>& edges, Texts nodes = {},
                      const std::string& kind = {}) {
    std::map<std::string, std::int64_t> positions;
    for (const std::string& node : nodes) positions.emplace(node, positions.size());
    const auto position = [&](const std::string& node) {
      const auto [found, is_new] = positions.emplace(node, nodes.size());
      if (is_new) nodes.push_back(node);
      return found->second;
    };
    std::vector<std::int64_t> from, to;
    std::vector<const char*> marks;
    for (const Edge& edge : edges) {
      from.push_back(position(edge.from));
      marks.push_back(detail::raw(edge.mark));
      to.push_back(position(edge.to));
    }
    return detail::make<Graph>(causant_graph_create, detail::c_texts(nodes).data(), nodes.size(),
                               from.data(), marks.data(), to.data(), edges.size(),
                               detail::or_null(kind));
  }
  static Graph read(const std::string& path) {
    return detail::make<Graph>(causant_graph_read, path);
  }
  static Graph parse(std::string_view text) {
    return detail::make<Graph>(causant_graph_parse, text.data(), text.size());
  }
  // The one that a result holds, such as that of analyze.
  static Graph from_result(const Result& result, const std::string& key = "graph") {
    return detail::make<Graph>(causant_result_graph, result, key);
  }

  Texts nodes() const {
    return detail::texts_of(causant_graph_node_count(get()), causant_graph_node_name, get());
  }
  std::vector<Edge> edges() const {
    std::vector<Edge> edges;
    for (std::int64_t edge = 0; edge < causant_graph_edge_count(get()); ++edge) {
      std::int64_t from = 0, to = 0;
      const char* mark = "";
      detail::call(causant_graph_edge, *this, edge, &from, &mark, &to);
      edges.push_back(
          {causant_graph_node_name(get(), from), mark, causant_graph_node_name(get(), to)});
    }
    return edges;
  }
  Result describe() const { return detail::make<Result>(causant_graph_describe, *this); }
  std::string to_text(const std::string& format) const {
    return detail::buffer_of(causant_graph_to_text, *this, format);
  }
  void write(const std::string& path, const std::string& format = {}) const {
    detail::call(causant_graph_write, *this, path, detail::or_null(format));
  }

  Graph convert(const std::string& kind, const Options& options = {}) const {
    return detail::make<Graph>(causant_graph_convert, *this, kind, options);
  }
  bool separated(const Texts& x, const Texts& y, const Texts& given = {}) const {
    return detail::value_of<std::int32_t>(causant_graph_separated, *this, detail::c_texts(x).data(),
                                          x.size(), detail::c_texts(y).data(), y.size(),
                                          detail::c_texts(given).data(), given.size()) != 0;
  }
  Result compare(const Graph& truth) const {
    return detail::make<Result>(causant_graph_compare, *this, truth);
  }
  Result check(const Data& data, const Options& options = {}) const {
    return detail::make<Result>(causant_graph_check, *this, data, options);
  }
  Result adjustment(const std::string& x, const std::string& y, const Options& options = {}) const {
    return detail::make<Result>(causant_graph_adjustment, *this, x, y, options);
  }
};

}  // namespace cpp17
}  // namespace causant
