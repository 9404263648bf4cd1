// A DAG from a classifier's votes on every pair beside every third column (Lopez-Paz 2016, sections
// 7.3 and 7.8).
#include <algorithm>

#include "base/parallel.hpp"
#include "base/records.hpp"
#include "causal/direction/learned/pretrained.hpp"
#include "causal/direction/learned/triple_classifier.hpp"
#include "causal/functional/methods.hpp"
#include "causal/functional/noise_models.hpp"
#include "causal/scores/gaussian_score.hpp"
#include "causal/scores/whole_rows.hpp"
#include "dependence/conditional/linear_features.hpp"
#include "graph/order.hpp"
#include "graph/paths.hpp"
#include "numeric/row_sample.hpp"
#include "numeric/scaling.hpp"

namespace causant {
namespace {

using direction::TripleClassifier;

constexpr std::size_t kFewestRccRows = 20;
constexpr std::size_t kFewestTrainedRows = 100;

const TripleClassifier& triple_classifier(const direction::Classifier& classifier) {
  const auto* found = dynamic_cast<const TripleClassifier*>(&classifier.learned());
  if (!found || classifier.label_count() != 4) {
    fail(Status::invalid_argument,
         "option 'model' must name a classifier of the method rcc_graph with all four labels, not "
         "one of ",
         classifier.method(), " with ", classifier.label_count());
  }
  return *found;
}

// Entry (a, b) is the probability of a --> b. With `vetoes`, that of an edge either way is the
// least that any context gives, and the mean only shares it between the directions.
Matrix arrow_probabilities(const Table& table, const TripleClassifier& classifier, bool vetoes,
                           const Context& context) {
  Nodes nodes;
  for (Node node = 0; node < table.width(); ++node) {
    if (!table[node].constant) nodes.push_back(node);
  }
  Matrix columns(table.rows(), std::max<std::size_t>(nodes.size(), 3), 0.0);
  for (std::size_t j = 0; j < nodes.size(); ++j) {
    std::ranges::copy(table[nodes[j]].values, columns.column(j).begin());
    standardise(columns.column(j));
  }
  const direction::TripleFeatures features(columns, classifier.waves(), context);
  Matrix arrows(table.width(), table.width(), 0.0);
  const auto vote = [&](std::size_t pair) {
    const std::size_t x = pair / nodes.size();
    const std::size_t y = pair % nodes.size();
    if (x >= y) return;
    double forward = 0;
    double backward = 0;
    double least = 1;
    for (std::size_t third = 0; third < columns.columns(); ++third) {
      if (third == x || third == y) continue;
      context.check_cancel();
      const std::vector<double> shares =
          classifier.networks().probabilities(features.of(x, y, third));
      forward += shares[0];
      backward += shares[1];
      least = std::min(least, shares[0] + shares[1]);
    }
    const double scale =
        vetoes ? least / std::max(forward + backward, 1e-300) : 1.0 / (columns.columns() - 2);
    arrows(nodes[x], nodes[y]) = forward * scale;
    arrows(nodes[y], nodes[x]) = backward * scale;
  };
  parallel_for(context, nodes.size() * nodes.size(), vote, "voting on pairs");
  return arrows;
}

// Each pair takes its likeliest label, where a forbidden arrow gives its share to the opposite one.
// The most confident go first, and one that would close a cycle is left out.
Graph likeliest_dag(const std::vector<std::string>& names, const Matrix& arrows,
                    const Constraints& knowledge, const Context& context) {
  Graph dag(names);
  for (const auto& [from, to] : knowledge.required) dag.set_directed(from, to);
  std::set<std::tuple<double, Node, Node>> wanted;
  for (Node from = 0; from < dag.size(); ++from) {
    for (Node to = 0; to < dag.size(); ++to) {
      if (from == to || knowledge.is_forbidden(from, to)) continue;
      const double either = arrows(from, to) + arrows(to, from);
      const double own = knowledge.is_forbidden(to, from) ? either : arrows(from, to);
      if (own >= either - own && own > 1 - either) wanted.emplace(-own, from, to);
    }
  }
  for (const auto& [doubt, from, to] : wanted) {
    context.check_cancel();
    if (!has_directed_path(dag, to, from)) dag.set_directed(from, to);
  }
  return dag;
}

// As a third column, a copy of one end explains away every edge at the other.
void warn_of_exact_fits(const Table& table, const Graph& dag, const Context& context,
                        Result& description) {
  const LinearFeatures features = linear_features(table, context);
  const GaussianScore linear(features.moments, 1, features.starts);
  for (Node child = 0; child < dag.size(); ++child) {
    const Nodes parents = parents_of(dag, child);
    if (linear.is_crowded(child, parents) || !linear.is_exact(child, parents)) continue;
    warn_of_exact_fit(dag, child, description);
  }
}

Graph search_rcc(const SearchInput& input, Result& description, Result& /*settings_used*/) {
  const Table whole = whole_rows(input, kFewestRccRows, description);
  require_numbers(whole, "rcc");
  const direction::ClassifierPtr classifier =
      direction::chosen_classifier(input.settings, "rcc_graph");
  const std::size_t most_rows = input.settings.integer("max_rows");
  const Table table = sample_rows(whole, most_rows, {input.context.seed(), "rows of rcc"});
  if (table.rows() < whole.rows()) {
    description.set("bounds", std::vector{concat("rcc reads ", most_rows,
                                                 " rows drawn at random (option max_rows)")});
  }
  const Matrix arrows = arrow_probabilities(table, triple_classifier(*classifier),
                                            input.settings.text("votes") == "veto", input.context);
  Graph dag = likeliest_dag(table.names(), arrows, input.knowledge, input.context);
  warn_of_exact_fits(table, dag, input.context, description);
  if (table.rows() < kFewestTrainedRows && !input.settings.has("model")) {
    description.warn(concat("rcc was trained on ", kFewestTrainedRows, " rows or more; with ",
                            table.rows(), ", expect edges between unrelated columns"));
  }
  describe_order(dag, topological_order(dag, "rcc"), description);
  const std::vector<Edge> edges = dag.edges();
  Result fields = edge_fields(dag);
  set_field(fields, "probability", edges, [&](Edge e) { return arrows(e.from, e.to); });
  set_field(fields, "reverse_probability", edges, [&](Edge e) { return arrows(e.to, e.from); });
  description.set_records("edges", std::move(fields));
  return dag;
}

}  // namespace

SearchMethod rcc_graph_method() {
  OptionSpecs options = {
      choice_option("votes", {"veto", "mean"},
                    "Whether any one third column can explain an edge away, or all are averaged, "
                    "as published."),
      {"max_rows", OptionType::integer, "1500", "It reads at most this many rows, drawn at random.",
       100},
      direction::model_option(),
  };
  return {{"rcc", "A pretrained classifier votes on each pair beside each third column.",
           std::move(options)},
          search_rcc};
}

}  // namespace causant
