// A model as the fields of its file.
#include "base/model/checks.hpp"
#include "copula/elliptical.hpp"
#include "copula/empirical.hpp"
#include "copula/model/fitting.hpp"
#include "copula/model/model.hpp"
#include "copula/vine/vine.hpp"
#include "density/saved_options.hpp"

namespace causant::copula {
namespace {

constexpr std::int64_t kVersion = 1;

Fields saved_column(const ModelColumn& column) {
  Fields fields;
  fields.set("name", column.name);
  fields.set("labels", column.labels);
  fields.set("censoring", column.censoring);
  if (column.margin) fields.set("margin", std::vector{density::saved_margin(*column.margin)});
  return fields;
}

ModelColumn load_column(const Fields& fields) {
  const std::span<const std::string> labels = fields.texts("labels");
  ModelColumn column = {
      fields.get<std::string>("name"),
      fields.has("margin") ? density::load_margin(fields.part("margin")) : nullptr,
      {labels.begin(), labels.end()},
      fields.get<std::string>("censoring")};
  if (!labels.empty() && !(column.is_discrete() && column.margin->quantile(0) >= 0 &&
                           column.margin->quantile(1) < labels.size())) {
    fail_damaged("the margin of ", in_quotes(column.name), " reaches beyond its labels");
  }
  if (!labels.empty()) {
    const std::vector<double>& atoms = fields.part("margin").numbers<double>("atoms");
    if (std::ranges::any_of(atoms, [](double code) { return code != std::floor(code); }))
      fail_damaged("the margin of ", in_quotes(column.name), " falls between its labels");
  }
  require_distinct(column.labels, "labels");
  return column;
}

Fields saved_comparison(const Comparison& comparison) {
  Fields fields;
  fields.set("factor", comparison.factor);
  fields.set("tree", comparison.tree);
  fields.set("rows", comparison.rows);
  fields.set("p_value", comparison.p_value);
  fields.set("changed", std::int64_t{comparison.is_changed});
  return fields;
}

JointPtr load_joint(const Fields& fields, std::span<const std::string> names) {
  if (fields.has("correlation")) return load_elliptical(fields, names.size());
  return fields.has("points") ? load_empirical(fields, names.size()) : load_vine(fields, names);
}

Model load_body(const Fields& body) {
  Model model = {body.get<std::string>("method")};
  for (const Fields& column : body.parts("columns")) model.columns.push_back(load_column(column));
  if (model.columns.empty()) fail_damaged("it has no columns");
  require_distinct(model.names(), "columns");
  model.joint = load_joint(body.part("copula"), model.names());
  model.options = density::load_options(body.parts("options"));
  model.rows = body.integer("rows", 0, INT64_MAX);
  if (model.rows > 0 && find_method(fit_methods(), model.method)) {
    Result checked;
    record_settings(fit_settings(model), Context(model.options), checked);
  }
  model.count = body.get<double>("count");
  std::ranges::copy(body.texts("warnings"), std::back_inserter(model.warnings));
  for (const Fields& each : body.parts("comparisons")) {
    model.comparisons.push_back({each.get<std::string>("factor"), each.get<std::int64_t>("tree"),
                                 each.get<std::int64_t>("rows"), each.get<double>("p_value"),
                                 each.integer("changed", 0, 1) == 1});
  }
  return model;
}

}  // namespace

SavedModel saved(const Model& model) {
  std::vector<Fields> columns, comparisons, copula(1);
  std::ranges::transform(model.columns, std::back_inserter(columns), saved_column);
  std::ranges::transform(model.comparisons, std::back_inserter(comparisons), saved_comparison);
  model.joint->save(copula.front());
  SavedModel file = {std::string(Model::kKind), kVersion};
  file.body.set("method", model.method);
  file.body.set("columns", std::move(columns));
  file.body.set("copula", std::move(copula));
  file.body.set("options", density::saved_options(model.options));
  file.body.set("rows", model.rows);
  file.body.set("count", model.count);
  file.body.set("warnings", model.warnings);
  file.body.set("comparisons", std::move(comparisons));
  return file;
}

ModelPtr load(const SavedModel& saved) {
  saved.expect(Model::kKind, kVersion);
  try {
    return std::make_shared<const Model>(load_body(saved.body));
  } catch (const Error& error) {
    // Structures and parameters are checked as if a caller had given them.
    if (error.status() == Status::invalid_argument) fail_damaged(error.what());
    throw;
  }
}

}  // namespace causant::copula
