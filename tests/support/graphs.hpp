// Small graphs, random DAGs and data drawn from them.
#pragma once

#include "graph/graph.hpp"
#include "graph/paths.hpp"
#include "support/tables.hpp"

namespace causant {

using Texts = std::vector<std::string>;

// "A", "B", ...
inline Texts letters(std::size_t count) {
  Texts names;
  for (std::size_t k = 0; k < count; ++k) names.emplace_back(1, static_cast<char>('A' + k));
  return names;
}

// From text such as "A>B B-C".
inline Graph graph_from(std::size_t size, std::string_view edges) {
  Graph graph(letters(size));
  for (const std::string& edge : split(edges, ' ')) {
    graph.set_edge(edge[0] - 'A', Mark::tail, edge[1] == '>' ? Mark::arrow : Mark::tail,
                   edge[2] - 'A');
  }
  return graph;
}

// Such as "A --> B; B --- C".
inline std::string edge_text(const Graph& graph) {
  Texts parts;
  for (const Edge& edge : graph.edges()) {
    parts.push_back(concat(graph.names()[edge.from], " ", edge.mark, " ", graph.names()[edge.to]));
  }
  return join(parts, "; ");
}

struct OrderedDag {
  Graph dag;
  Array<Row> order;  // Causes first.
};

inline OrderedDag random_dag(std::size_t size, double density, RandomStream& random) {
  OrderedDag made{Graph(letters(size)), shuffled_rows(size, random)};
  for (std::size_t later = 0; later < size; ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      if (random.uniform() < density) made.dag.set_directed(made.order[earlier], made.order[later]);
    }
  }
  return made;
}

// Each node is standard normal noise plus `weight` times each parent.
inline Table linear_sample(const OrderedDag& model, std::size_t n, double weight,
                           RandomStream& random) {
  std::vector<ColumnPtr> columns(model.dag.size());
  for (const Node node : model.order) {
    Values values = normals(n, random);
    for (const Node parent : model.dag.neighbours(node)) {
      if (!model.dag.directed(parent, node)) continue;
      for (std::size_t i = 0; i < n; ++i) values[i] += weight * columns[parent]->values[i];
    }
    columns[node] = column_of(model.dag.names()[node], values);
  }
  return Table(std::move(columns));
}

// Chickering's labelling of compelled edges, which uses neither tests nor Meek's rules.
inline Graph compelled_edges(const OrderedDag& model) {
  const Graph& dag = model.dag;
  Graph labelled(dag.names());
  for (const Node y : model.order) {
    Nodes parents;
    for (const Node node : model.order) {
      if (dag.directed(node, y)) parents.push_back(node);
    }
    if (parents.empty()) continue;
    const Node x = parents.back();
    bool are_all_compelled = false;
    for (const Node w : dag.neighbours(x)) {
      are_all_compelled |= labelled.directed(w, x) && !dag.directed(w, y);
    }
    for (const Node z : parents) are_all_compelled |= z != x && !dag.directed(z, x);
    for (const Node z : parents) {
      const bool is_compelled = are_all_compelled || labelled.directed(z, x);
      labelled.set_edge(z, Mark::tail, is_compelled ? Mark::arrow : Mark::tail, y);
    }
  }
  return labelled;
}

inline bool has_cycle(const Graph& graph) {
  for (Node node = 0; node < graph.size(); ++node) {
    if (has_directed_path(graph, node, node)) return true;
  }
  return false;
}

// One column of a table in a result.
template <class T>
const std::vector<T>& field(const Result& result, std::string_view table, std::string_view key) {
  return result.get<Records>(table).fields->get<Grid<T>>(key).cells;
}

}  // namespace causant
