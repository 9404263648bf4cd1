// Fitting a mechanism to each node of a graph.
#include "base/declarations.hpp"
#include "base/parallel.hpp"
#include "causal/sem/fitted.hpp"
#include "causal/sem/making.hpp"
#include "causal/sem/regression.hpp"
#include "graph/conversion.hpp"
#include "graph/order.hpp"
#include "numeric/grouping.hpp"

namespace causant::sem {
namespace {

OptionSpecs fit_options() {
  return OptionSpecs{
             handle_option("graph", "graph", "The DAG, whose nodes are columns. It must be set."),
             choice_option("noise", {"empirical", "gaussian"},
                           "Whether noise is drawn from the residuals, or is Gaussian.")} +
         declaration_options();
}

ColumnPtr node_like(const Column& column) {
  return finish_column(
      {column.name, column.labels.empty() ? Kind::continuous : column.kind, {}, column.labels});
}

// Whether one is constant, or a linear function of the others.
bool are_collinear(const Table& parents, const Context& context) {
  if (parents.width() == 1) return parents[0].labels.empty() && parents[0].constant;
  const Basis basis(parents);
  const Regression fit(basis, parents, Array<double>(parents.rows(), 0.0), Smoothing::none,
                       context);
  double degrees = 1;
  for (const InputColumn& column : basis.inputs().columns())
    degrees += column.width() - column.is_categorical();
  return fit.degrees() < degrees - 0.5;
}

void check_support(const Column& node, const Table& parents, Origin& origin,
                   const Context& context) {
  if (parents.width() == 0) return;
  if (node.labels.empty() && group_by_value(node.values).count == 2) {
    origin.warnings.push_back(concat(in_quotes(node.name),
                                     " has two values, but with additive noise its samples will "
                                     "not; declare it by categorical=",
                                     node.name));
  }
  double possible = !node.labels.empty();
  for (const ColumnPtr& parent : parents.columns()) possible *= parent->labels.size();
  if (!(possible > 0)) {
    if (node.constant || !are_collinear(parents, context)) return;
    origin.warnings.push_back(concat("among the parents of ", in_quotes(node.name), " (",
                                     join(parents.names(), ", "),
                                     "), one is constant or a linear function of the others, so "
                                     "the rows cannot tell what setting it would do"));
    return;
  }
  Grouping seen{Array<std::uint32_t>(parents.rows(), 0), 1};
  for (const ColumnPtr& parent : parents.columns()) {
    refine(seen, group_by_value(parent->values));
    compact(seen);
  }
  if (seen.count == possible) return;
  origin.warnings.push_back(concat("no row has ", possible - seen.count, " of the ", possible,
                                   " combinations of the parents of ", in_quotes(node.name),
                                   "; there it takes its overall frequencies"));
}

}  // namespace

const std::vector<FitMethod>& fit_methods() {
  static const std::vector<FitMethod> table = {
      {{"linear_sem", "Least squares for numbers; counts or logistic regression for labels.",
        fit_options()},
       false},
      {{"nonlinear_sem", "The same with smooth curves and interactions.", fit_options()}, true},
  };
  return table;
}

Model fit(const Table& data, std::string_view method, const Options& options) {
  const FitMethod& chosen =
      method_named(fit_methods(), method.empty() ? "linear_sem" : method, "causal model");
  const Settings settings(options, chosen.options, chosen.name);
  const Context context(options);
  if (!settings.has("graph"))
    fail(Status::invalid_argument, chosen.name, " needs the option 'graph'");
  const std::shared_ptr<const DescribedGraph> described = graph_option(settings, "graph");
  const Graph& graph = described->graph;
  refuse_lags(graph);
  topological_order(graph, "a structural equation model");
  const Table all = declared(data, settings);
  Nodes positions;
  for (const std::string& name : graph.names()) positions.push_back(all.position(name, "graph"));
  const Table table = usable_rows(all.select(positions), "data", 3, context);

  const FitChoices choices{chosen.is_curved, settings.text("noise") == "gaussian"};
  std::vector<MechanismPtr> mechanisms(graph.size());
  std::vector<Origin> notes(graph.size());
  const auto fit_node = [&](Node node) {
    std::vector<ColumnPtr> columns =
        sorted_by_name(table.select(parents_of(graph, node))).columns();
    columns.push_back(table.columns()[node]);
    columns = in_value_order(Table(columns)).columns();
    const Table parents({columns.begin(), columns.end() - 1});
    const Column& own = *columns.back();
    mechanisms[node] =
        (own.labels.empty() ? fit_additive : fit_labels)(own, parents, choices, context);
    check_support(own, parents, notes[node], context);
  };
  parallel_for(context, graph.size(), fit_node, "fitting");

  Origin origin{chosen.name, static_cast<std::int64_t>(table.rows())};
  std::vector<ColumnPtr> nodes;
  for (Node node = 0; node < graph.size(); ++node) {
    nodes.push_back(node_like(table[node]));
    std::ranges::move(notes[node].warnings, std::back_inserter(origin.warnings));
  }
  return {Table(std::move(nodes)), std::move(mechanisms), std::move(origin)};
}

}  // namespace causant::sem
