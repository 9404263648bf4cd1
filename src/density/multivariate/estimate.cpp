#include "density/multivariate/estimate.hpp"

#include "base/declarations.hpp"
#include "base/records.hpp"
#include "density/option_text.hpp"
#include "density/saved_options.hpp"
#include "learn/inputs.hpp"
#include "numeric/ranks.hpp"

namespace causant::density {
namespace {

constexpr std::int64_t kVersion = 1;
constexpr std::size_t kFewestRows = 2;

Table complete(const Table& table, const Context& context, Result& notes) {
  Table kept = usable_rows(table, "data", kFewestRows, context);
  if (kept.rows() < table.rows()) {
    notes.warn(concat("rows with a missing cell were left out: ", table.rows() - kept.rows(),
                      " of ", table.rows()));
  }
  return kept;
}

Layout layout_of(const Table& table, const Estimator& estimator, const Settings& settings,
                 Result& notes) {
  std::vector<bool> is_listed(table.width());
  for (const std::string& name : settings.texts("discrete"))
    is_listed[column_position(table.names(), name, "discrete")] = true;
  std::vector<Variable> columns;
  for (std::size_t j = 0; j < table.width(); ++j) {
    const Column& column = table[j];
    if (!column.labels.empty() && !estimator.takes_discrete) {
      fail(Status::bad_data, "the method ", in_quotes(estimator.name), " needs numbers, but ",
           in_quotes(column.name), " holds labels; the method 'bayesian_network' takes both");
    }
    if (column.constant) notes.warn(concat("column ", in_quotes(column.name), " is constant"));
    const bool is_discrete = is_listed[j] || column.kind != Kind::continuous || column.constant;
    columns.push_back(is_discrete && estimator.takes_discrete ? Variable::discrete(column)
                                                              : Variable::continuous(column));
  }
  return Layout::sorted(std::move(columns));
}

Matrix standard_rows(const Table& table, const Layout& layout, bool sorts_rows) {
  Positions sources(layout.size());
  for (std::size_t j = 0; j < layout.size(); ++j) sources[layout.places[j]] = j;
  const Array<Row> order = sorts_rows ? row_order(table.select(sources)) : Array<Row>();
  Matrix rows(table.rows(), layout.size());
  for (std::size_t j = 0; j < layout.size(); ++j) {
    const Array<double>& values = table[sources[j]].values;
    for (std::size_t i = 0; i < rows.rows(); ++i) rows(i, j) = values[sorts_rows ? order[i] : i];
    layout.variables[j].to_standard(rows.column(j));
  }
  return rows;
}

void describe_columns(const Layout& layout, Result& description) {
  Result fields;
  fields.set("name", layout.names());
  set_field(fields, "discrete", layout.places,
            [&](std::size_t j) { return std::int64_t{layout.variables[j].is_discrete()}; });
  description.set_records("columns", std::move(fields));
  Result labels;
  for (const Variable& variable : layout.variables) {
    if (!variable.labels.empty()) labels.set(variable.name, variable.labels);
  }
  description.set("labels", std::move(labels));
}

Estimate load_body(const Fields& body) {
  Estimate model;
  model.estimator = &method_named(estimators(), body.get<std::string>("method"), "density");
  model.layout = Layout::load(body);
  if (!model.estimator->takes_discrete &&
      std::ranges::any_of(model.layout.variables, &Variable::is_discrete)) {
    fail_damaged("its method cannot have a discrete column");
  }
  model.fitted = {model.estimator->load(body.part("distribution"), model.layout),
                  body.get<double>("log_likelihood")};
  model.options = load_options(body.parts("options"));
  model.rows = body.integer("rows", 0, kMaxRows);
  std::ranges::copy(body.texts("warnings"), std::back_inserter(model.warnings));
  model.describe();  // Checks the options.
  return model;
}

}  // namespace

Settings Estimate::fit_settings() const {
  return {options, estimator->options + declaration_options(),
          concat("the method ", in_quotes(method()))};
}

Result Estimate::describe() const {
  Result description;
  description.set("method", method());
  description.set("n", rows);
  describe_columns(layout, description);
  distribution().describe(layout, description);
  if (!std::isnan(fitted.log_likelihood)) {
    const double log_likelihood = fitted.log_likelihood + rows * layout.log_jacobian();
    description.set("log_likelihood", log_likelihood);
    if (description.find("parameter_count")) {
      const double count = description.get<double>("parameter_count");
      description.set("aic", 2 * count - 2 * log_likelihood);
      description.set("bic", std::log(rows) * count - 2 * log_likelihood);
    }
  }
  if (rows > 0) record_settings(fit_settings(), Context(options), description);
  for (const std::string& warning : warnings) description.warn(warning);
  return description;
}

std::string Estimate::summary() const {
  const Result description = describe();
  return headline(description, width(), "log-likelihood") +
         distribution().overview(layout, description);
}

SavedModel Estimate::saved() const {
  SavedModel file = {std::string(kKind), kVersion};
  std::vector<Fields> own(1);
  distribution().save(own.front());
  file.body.set("method", method());
  layout.save(file.body);
  file.body.set("distribution", std::move(own));
  file.body.set("log_likelihood", fitted.log_likelihood);
  file.body.set("options", saved_options(options));
  file.body.set("rows", rows);
  file.body.set("warnings", warnings);
  return file;
}

DensityPtr estimate(const Table& data, const Estimator& estimator, const Options& options) {
  auto model = std::make_shared<Estimate>();
  model->estimator = &estimator;
  model->options.values = options.values;
  model->options.values.erase("threads");
  const Settings settings = model->fit_settings();
  const Context context(options);
  Result notes;
  const Table table = complete(declared(data, settings), context, notes);
  context.require_memory(8.0 * table.rows() * (2 * table.width() + 4), "fitting a density",
                         "fit fewer rows");
  model->layout = layout_of(table, estimator, settings, notes);
  Training training = {model->layout, standard_rows(table, model->layout, estimator.sorts_rows),
                       settings, context, notes};
  model->fitted = estimator.fit(training);
  model->rows = static_cast<std::int64_t>(table.rows());
  model->warnings = notes.warnings();
  return model;
}

DensityPtr load_estimate(const SavedModel& saved) {
  saved.expect(Density::kKind, kVersion);
  return std::make_shared<const Estimate>(load_body(saved.body));
}

}  // namespace causant::density
