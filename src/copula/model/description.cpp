// A model as a result, and as text.
#include "copula/model/fitting.hpp"
#include "density/summary_text.hpp"

namespace causant::copula {
namespace {

using density::aligned;
using density::Texts;

std::string margin_name(const ModelColumn& column) {
  return column.margin ? column.margin->name() : "uniform";
}

void describe_columns(const Model& model, Result& description) {
  Texts margins, censoring;
  std::vector<std::int64_t> discrete;
  Result parameters, labels;
  for (const ModelColumn& column : model.columns) {
    margins.push_back(margin_name(column));
    censoring.push_back(column.censoring);
    discrete.push_back(column.is_discrete());
    if (!column.labels.empty()) labels.set(column.name, column.labels);
    if (!column.margin) continue;
    Result own;
    for (const auto& [name, value] : column.margin->parameters()) own.set(name, value);
    parameters.set(column.name, std::move(own));
  }
  Result fields;
  fields.set("name", model.names());
  fields.set("margin", std::move(margins));
  fields.set("discrete", std::move(discrete));
  fields.set("censoring", std::move(censoring));
  description.set_records("columns", std::move(fields));
  description.set("margins", std::move(parameters));
  description.set("labels", std::move(labels));
}

void describe_comparisons(const Model& model, Result& description) {
  Texts factors, changed_margins, changed_edges;
  std::vector<std::int64_t> trees, rows, changed;
  std::vector<double> p_values;
  for (const Comparison& each : model.comparisons) {
    factors.push_back(each.factor);
    trees.push_back(each.tree);
    rows.push_back(each.rows);
    p_values.push_back(each.p_value);
    changed.push_back(each.is_changed);
    if (each.is_changed) (each.tree ? changed_edges : changed_margins).push_back(each.factor);
  }
  Result fields;
  fields.set("factor", std::move(factors));
  fields.set("tree", std::move(trees));
  fields.set("n", std::move(rows));
  fields.set("p_value", std::move(p_values));
  fields.set("changed", std::move(changed));
  description.set("changed_margins", std::move(changed_margins));
  description.set("changed_edges", std::move(changed_edges));
  description.set_records("comparisons", std::move(fields));
}

std::string number(double value) { return std::isnan(value) ? "" : rounded_text(value, 4); }

std::string margin_table(const Model& model) {
  std::vector<Texts> rows = {{"column", "margin", "parameters"}};
  for (const ModelColumn& column : model.columns) {
    Texts details;
    if (column.is_discrete()) details.emplace_back("discrete");
    if (!column.censoring.empty()) details.push_back(concat("censored by ", column.censoring));
    if (column.margin) {
      for (const auto& [name, value] : column.margin->parameters())
        details.push_back(concat(name, " ", number(value)));
    }
    rows.push_back({column.name, margin_name(column), join(details, ", ")});
  }
  return aligned(rows);
}

std::string edge_table(const Result& edges) {
  const auto text = [&](const char* key, std::size_t row) {
    return edges.get<Grid<std::string>>(key).cells[row];
  };
  const auto whole = [&](const char* key, std::size_t row) {
    return edges.get<Grid<std::int64_t>>(key).cells[row];
  };
  const auto real = [&](const char* key, std::size_t row) {
    return number(edges.get<Grid<double>>(key).cells[row]);
  };
  const auto& parameters = edges.get<Grid<double>>("parameters");
  const auto& errors = edges.get<Grid<double>>("standard_errors");
  std::vector<Texts> rows = {{"tree", "edge", "family", "parameters", "tau", "lower tail",
                              "upper tail", "log-likelihood"}};
  for (std::size_t row = 0; row < parameters.rows(); ++row) {
    Texts values;
    for (std::size_t k = 0; k < parameters.columns; ++k) {
      const std::string value = number(parameters.cells[row * parameters.columns + k]);
      const double error = k < errors.columns ? errors.cells[row * errors.columns + k] : NAN;
      if (!value.empty())
        values.push_back(std::isnan(error) ? value : concat(value, " ± ", rounded_text(error, 2)));
    }
    const std::string given = text("given", row);
    const std::int64_t rotation = whole("rotation", row);
    rows.push_back(
        {to_text(whole("tree", row)),
         concat(text("first", row), ", ", text("second", row), given.empty() ? "" : " | ", given),
         concat(text("family", row), rotation ? concat(" ", rotation, "°") : ""),
         join(values, ", "), real("tau", row), real("lower_tail", row), real("upper_tail", row),
         real("log_likelihood", row)});
  }
  return rows.size() > 1 ? aligned(rows) : "";
}

std::string correlation_table(const Model& model, const Grid<double>& correlation) {
  std::vector<Texts> rows = {model.names()};
  rows.front().insert(rows.front().begin(), "correlation");
  for (std::size_t k = 0; k < correlation.cells.size(); ++k) {
    if (k % correlation.columns == 0) rows.push_back({model.columns[k / correlation.columns].name});
    rows.back().push_back(rounded_text(correlation.cells[k]));
  }
  return aligned(rows);
}

std::string comparison_table(const Model& model) {
  std::vector<Texts> rows = {{"compared", "name", "target rows", "p-value", "outcome"}};
  for (const Comparison& each : model.comparisons) {
    rows.push_back({each.tree ? "edge" : "margin", each.factor, to_text(each.rows),
                    number(each.p_value), each.is_changed ? "refitted" : "kept"});
  }
  return aligned(rows);
}

}  // namespace

Result describe(const Model& model) {
  Result description;
  description.set("method", model.method);
  description.set("n", model.rows);
  describe_columns(model, description);
  model.joint->describe(model.names(), description);
  if (model.rows > 0 && description.find("log_likelihood")) {
    const double deviance = -2 * description.get<double>("log_likelihood");
    description.set("aic", deviance + 2 * description.get<double>("parameter_count"));
    description.set("bic",
                    deviance + std::log(model.count) * description.get<double>("parameter_count"));
  }
  if (!model.comparisons.empty()) describe_comparisons(model, description);
  if (model.rows > 0 && find_method(fit_methods(), model.method)) {
    record_settings(fit_settings(model), Context(model.options), description);
  }
  for (const std::string& warning : model.warnings) description.warn(warning);
  return description;
}

std::string summary(const Model& model) {
  const Result description = describe(model);
  std::string text = density::headline(description, model.columns.size(), "copula log-likelihood");
  if (std::ranges::any_of(model.columns,
                          [](const ModelColumn& column) { return column.margin != nullptr; }))
    text += margin_table(model);
  if (description.find("edges")) text += edge_table(*description.get<Records>("edges").fields);
  if (description.find("correlation"))
    text += correlation_table(model, description.get<Grid<double>>("correlation"));
  return model.comparisons.empty() ? text : text + comparison_table(model);
}

}  // namespace causant::copula
