#include "causal/sem/model.hpp"

#include "base/limits.hpp"
#include "base/model/checks.hpp"
#include "base/records.hpp"
#include "causal/sem/fitted.hpp"
#include "causal/sem/formula.hpp"
#include "causal/sem/statements.hpp"
#include "graph/order.hpp"

namespace causant::sem {
namespace {

ColumnPtr load_node(const Fields& saved) {
  Column node{saved.get<std::string>("name"), static_cast<Kind>(saved.integer("kind", 0, 2))};
  node.labels.assign(saved.texts("labels").begin(), saved.texts("labels").end());
  if (node.labels.empty() != (node.kind == Kind::continuous))
    fail_damaged("the labels of ", in_quotes(node.name), " do not suit its kind");
  require_distinct(node.labels, "labels");
  return finish_column(std::move(node));
}

MechanismPtr load_mechanism(const Fields& saved, const Column& node, const Table& nodes) {
  const auto& form = saved.get<std::string>("form");
  if (form == "formula") return formula_mechanism(saved.get<std::string>("text"), node, nodes);
  if (form == "additive" && node.labels.empty()) return load_additive(saved, nodes);
  if ((form == "table" || form == "logistic") && !node.labels.empty())
    return load_labels(saved, node, nodes);
  fail_damaged(in_quotes(node.name), " cannot have a mechanism of the form ", in_quotes(form));
}

}  // namespace

Model::Model(Table nodes, std::vector<MechanismPtr> mechanisms, Origin origin)
    : nodes_(std::move(nodes)),
      mechanisms_(std::move(mechanisms)),
      origin_(std::move(origin)),
      parents_(nodes_.width()) {
  if (nodes_.width() == 0 || nodes_.width() > kMostNodes)
    fail(Status::invalid_argument, "a model has from 1 to ", kMostNodes, " nodes, not ",
         nodes_.width());
  Graph graph(nodes_.names());
  for (Node node = 0; node < graph.size(); ++node) {
    if (graph.node(nodes_[node].name, "nodes") != node)
      fail(Status::invalid_argument, "two nodes are called ", in_quotes(nodes_[node].name));
    for (const std::string& name : mechanisms_[node]->parents()) {
      const Node parent = parents_[node].emplace_back(graph.node(name, "parents"));
      if (parent == node || graph.directed(node, parent)) {
        fail(Status::invalid_argument,
             "a structural equation model needs a DAG, but the graph has the cycle ",
             cycle_text(graph.names(), parent == node ? Nodes{node} : Nodes{parent, node}));
      }
      graph.set_directed(parent, node);
    }
  }
  order_ = topological_order(graph, "a structural equation model");
  graph_ = std::make_shared<const DescribedGraph>(described(std::move(graph)));
}

Model Model::intervened(std::string_view equations) const {
  std::vector<MechanismPtr> mechanisms = mechanisms_;
  const std::vector<Statement> statements = statements_of(equations);
  if (statements.empty())
    fail(Status::invalid_argument, "an intervention needs an equation, as in x=1");
  for (const Statement& statement : statements) {
    const Node node = graph_->graph.node(statement.name, "the intervention");
    mechanisms[node] = formula_mechanism(statement.formula, nodes_[node], nodes_);
  }
  return {nodes_, std::move(mechanisms), origin_};
}

Model from_equations(std::string_view equations, std::string method) {
  const std::vector<Statement> statements = statements_of(equations);
  std::vector<ColumnPtr> columns;
  for (const Statement& statement : statements) {
    std::vector<std::string> labels;
    for (const Choice& choice : choices_of(statement.formula)) labels.push_back(choice.label);
    columns.push_back(labels.empty() ? numeric_column(statement.name, {})
                                     : coded_column(statement.name, {}, labels, Kind::categorical));
  }
  Table nodes(std::move(columns));
  std::vector<MechanismPtr> mechanisms(nodes.width());
  for (Node node = 0; node < nodes.width(); ++node)
    mechanisms[node] = formula_mechanism(statements[node].formula, nodes[node], nodes);
  return {std::move(nodes), std::move(mechanisms), {std::move(method)}};
}

Result describe(const Model& model) {
  std::vector<Result> mechanisms(model.nodes().width());
  std::vector<std::string> children;
  std::vector<std::string> terms;
  std::vector<double> values;
  for (Node node = 0; node < mechanisms.size(); ++node) {
    const Column& column = model.nodes()[node];
    const Account account = model.mechanism(node).account();
    Result& row = mechanisms[node];
    row.set("name", column.name);
    row.set("kind", std::string(kind_name(column.kind)));
    row.set("mechanism", account.kind);
    row.set("additive", model.mechanism(node).is_additive());
    row.set("r_squared", account.r_squared);
    row.set("equation", account.text);
    for (const auto& [term, value] : account.coefficients) {
      children.push_back(column.name);
      terms.push_back(term);
      values.push_back(value);
    }
  }
  Result coefficients;
  coefficients.set("from", std::move(terms));
  coefficients.set("to", std::move(children));
  coefficients.set("coefficient", std::move(values));
  Result result;
  result.set("method", model.origin().method);
  result.set("nodes", model.nodes().names());
  result.set("n", model.origin().rows);
  result.set_records("mechanisms", fields_of(mechanisms));
  result.set_records("edges", edge_fields(model.graph()->graph));
  result.set_records("coefficients", std::move(coefficients));
  for (const std::string& warning : model.origin().warnings) result.warn(warning);
  return result;
}

std::string summary(const Model& model) {
  std::string text;
  for (Node node = 0; node < model.nodes().width(); ++node)
    text += concat(name_text(model.nodes()[node].name), " = ", model.mechanism(node).account().text,
                   "\n");
  return text;
}

SavedModel saved(const Model& model) {
  std::vector<Fields> nodes;
  for (const ColumnPtr& column : model.nodes().columns()) {
    Fields node = model.mechanism(nodes.size()).save();
    node.set("name", column->name);
    node.set("kind", static_cast<std::int64_t>(column->kind));
    node.set("labels", column->labels);
    nodes.push_back(std::move(node));
  }
  SavedModel file{Model::kKind};
  file.body.set("method", model.origin().method);
  file.body.set("rows", model.origin().rows);
  file.body.set("warnings", model.origin().warnings);
  file.body.set("nodes", std::move(nodes));
  return file;
}

Model load(const SavedModel& file) {
  file.expect(Model::kKind, 1);
  const Fields& body = file.body;
  const std::span<const Fields> parts = body.parts("nodes");
  limits::kEquations.check(parts.size());
  std::vector<ColumnPtr> columns(parts.size());
  std::ranges::transform(parts, columns.begin(), load_node);
  const Table nodes(std::move(columns));
  std::vector<MechanismPtr> mechanisms(parts.size());
  for (Node node = 0; node < parts.size(); ++node)
    mechanisms[node] = load_mechanism(parts[node], nodes[node], nodes);
  return {nodes,
          std::move(mechanisms),
          {body.get<std::string>("method"),
           body.integer("rows", 0, INT64_MAX),
           {body.texts("warnings").begin(), body.texts("warnings").end()}}};
}

}  // namespace causant::sem
