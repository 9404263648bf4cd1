#include "density/multivariate/network_graph.hpp"

#include "base/parallel.hpp"
#include "graph/described.hpp"
#include "graph/order.hpp"
#include "numeric/grouping.hpp"

namespace causant::density {
namespace {

// With Miller and Madow's correction, without which many levels would look like much information.
double entropy_of(const Grouping& grouping) {
  const double n = grouping.ids.size();
  double entropy = -0.5 / n;
  for (const double size : grouping.sizes()) {
    if (size > 0) entropy += (size * std::log(n / size) + 0.5) / n;
  }
  return entropy;
}

// A continuous column is cut into about ∛n bins of equal counts.
Matrix mutual_informations(const Training& training) {
  const std::size_t width = training.layout.size();
  const std::size_t bins = std::clamp(std::lround(std::cbrt(training.rows.rows())), 2L, 64L);
  training.context.require_memory(8.0 * width * width, "Chow and Liu's tree", "give a graph");
  std::vector<Grouping> groups(width);
  std::vector<double> entropies(width);
  parallel_for(training.context, width, [&](std::size_t j) {
    groups[j] = group_by_value(training.rows.column(j));
    if (!training.layout.variables[j].is_discrete() && groups[j].count > bins)
      groups[j] = group_by_quantile(groups[j], bins);
    entropies[j] = entropy_of(groups[j]);
  });
  Matrix informations(width, width, 0.0);
  parallel_for(training.context, width, [&](std::size_t j) {
    for (std::size_t i = 0; i < j; ++i) {
      training.context.check_cancel();
      Grouping pairs = groups[i];
      refine(pairs, groups[j]);
      informations(i, j) = informations(j, i) = entropies[i] + entropies[j] - entropy_of(pairs);
    }
  });
  return informations;
}

// Prim's algorithm, from a discrete root if there is one. A constant column stays alone.
Graph chow_liu_tree(const Training& training) {
  const std::vector<Variable>& variables = training.layout.variables;
  const Matrix informations = mutual_informations(training);
  Graph tree = graph_over(training.layout);
  Nodes outside = others_than({}, tree.size());
  std::erase_if(outside, [&](Node node) { return variables[node].atoms.size() == 1; });
  if (outside.empty()) return tree;
  Node last = *std::ranges::max_element(outside, {},
                                        [&](Node node) { return variables[node].is_discrete(); });
  Nodes nearest(tree.size(), last);
  const auto information = [&](Node node) { return informations(node, nearest[node]); };
  for (std::erase(outside, last); !outside.empty(); std::erase(outside, last)) {
    for (const Node node : outside) {
      if (informations(node, last) > information(node)) nearest[node] = last;
    }
    last = *std::ranges::max_element(outside, {}, information);
    tree.set_directed(nearest[last], last);
  }
  return tree;
}

Graph given_dag(const Training& training) {
  const auto given = graph_option(training.settings, "graph");
  Graph graph = graph_over(training.layout);
  Nodes places;
  for (const std::string& name : given->graph.names()) {
    if (std::ranges::count(graph.names(), name) == 0) {
      fail(Status::invalid_argument, "option 'graph': its node ", in_quotes(name),
           " is not a column; the nearest is ", in_quotes(nearest_name(name, graph.names())));
    }
    places.push_back(graph.node(name, "graph"));
  }
  for (const Node node : others_than(places, graph.size())) {
    training.notes.warn(concat("column ", in_quotes(graph.names()[node]),
                               " is not in the graph, so it is fitted as independent"));
  }
  bool has_undirected = false;
  for (const auto [from, to, mark] : given->edges) {
    const bool is_undirected = given->graph.undirected(from, to);
    if (!is_undirected && !given->graph.directed(from, to)) {
      fail(Status::invalid_argument, "option 'graph': a Bayesian network cannot have the edge ",
           graph.names()[places[from]], " ", mark, " ", graph.names()[places[to]]);
    }
    graph.set_edge(places[from], Mark::tail, is_undirected ? Mark::tail : Mark::arrow, places[to]);
    has_undirected |= is_undirected;
  }
  if (!has_undirected) return graph;
  std::optional<Graph> dag = dag_extension(graph);
  if (!dag) {
    fail(Status::invalid_argument,
         "option 'graph': its undirected edges cannot be directed without a cycle or a new "
         "collider; direct them yourself");
  }
  training.notes.warn("the graph has undirected edges, so one DAG of its class was taken");
  return std::move(*dag);
}

}  // namespace

Graph graph_over(const Layout& layout) {
  Texts names(layout.size());
  std::ranges::transform(layout.variables, names.begin(), &Variable::name);
  return Graph(std::move(names));
}

Graph network_graph(const Training& training) {
  return training.settings.has("graph") ? given_dag(training) : chow_liu_tree(training);
}

}  // namespace causant::density
