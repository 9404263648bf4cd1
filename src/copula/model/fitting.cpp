#include "copula/model/fitting.hpp"

#include "base/declarations.hpp"
#include "base/parallel.hpp"
#include "copula/model/option_text.hpp"
#include "numeric/ranks.hpp"

namespace causant::copula {
namespace {

constexpr std::size_t kFewestRows = 3;
// A tie with more of the rows than this distorts a continuous fit.
constexpr double kHeavyTie = 0.25;

std::vector<ModelColumn> bare_columns(const Table& table) {
  std::vector<ModelColumn> columns;
  for (const ColumnPtr& column : table.columns()) columns.push_back({column->name});
  return columns;
}

// All but the weights and the marks of censoring.
std::vector<ModelColumn> modelled_columns(const Table& table, const Settings& settings) {
  Model all = {{}, bare_columns(table)};
  std::vector<std::string> helpers;
  if (settings.has("weights"))
    helpers.push_back(all.columns[all.position(settings.text("weights"), "weights")].name);
  for (const std::string& text : settings.texts("censored")) {
    const auto [column, marks] = assignment(all, text, "censored");
    if (all.position(marks, "censored") == column)
      fail(Status::invalid_argument, "option 'censored': a column cannot mark itself");
    helpers.push_back(all.columns[column].censoring =
                          all.columns[all.position(marks, "censored")].name);
  }
  std::erase_if(all.columns, [&](const ModelColumn& column) {
    return std::ranges::count(helpers, column.name) > 0;
  });
  if (all.columns.empty()) fail(Status::bad_data, "the table has no column to model");
  return std::move(all.columns);
}

// Leaves out the rows with a missing cell, if that is allowed, and those of weight 0.
Table usable_rows(const Table& table, const Settings& settings, const Context& context,
                  Array<double>& weights, Result& notes) {
  if (!context.drops_missing()) table.refuse_missing("data");
  Array<Row> rows = table.complete_rows();
  if (rows.size() < table.rows())
    notes.warn(concat("rows with a missing cell were left out: ", table.rows() - rows.size(),
                      " of ", table.rows()));
  if (settings.has("weights")) {
    const Column& column =
        table[Model{{}, bare_columns(table)}.position(settings.text("weights"), "weights")];
    for (const Row row : rows) {
      if (column.labels.empty() && column.values[row] >= 0) continue;
      fail(Status::bad_data, column.place(row), ", column ", in_quotes(column.name),
           ": a weight must be a number from 0 up");
    }
    std::erase_if(rows, [&](Row row) { return column.values[row] == 0; });
    for (const Row row : rows) weights.push_back(column.values[row]);
  }
  if (rows.size() < kFewestRows)
    fail(Status::bad_data, "a fit needs at least ", kFewestRows, " rows, but has ", rows.size());
  return rows.size() < table.rows() ? table.take_rows(rows) : table;
}

struct MarginChoice {
  std::string method;
  bool is_discrete = false;
};

std::vector<MarginChoice> margin_choices(const Model& model, const Table& table,
                                         const FitMethod& row, const Settings& settings) {
  std::string usual = row.usual_margin;
  std::vector<MarginChoice> choices(model.columns.size());
  for (const std::string& text : settings.texts("margins")) {
    const bool is_usual = text.find('=') == std::string::npos;
    const Assignment named = is_usual ? Assignment{0, text} : assignment(model, text, "margins");
    if (named.value != "uniform") method_named(density::margin_methods(), named.value, "margin");
    (is_usual ? usual : choices[named.column].method) = named.value;
  }
  for (const std::size_t j : variables_of(model, settings, "discrete"))
    choices[j].is_discrete = true;
  for (std::size_t j = 0; j < choices.size(); ++j) {
    const Column& column = table[table.position(model.columns[j].name, "data")];
    auto& [method, is_discrete] = choices[j];
    const bool has_labels = !column.labels.empty();
    is_discrete |= column.kind != Kind::continuous;
    if (method.empty()) {
      const bool stays_empirical =
          usual != "uniform" && (has_labels || (is_discrete && usual == "tails"));
      method = stays_empirical || (row.has_covariates && j >= 2) ? "empirical" : usual;
    }
    if (is_discrete && method == "uniform") {
      fail(Status::bad_data, "column ", in_quotes(column.name),
           " is discrete, so it needs a margin: set margins=empirical");
    }
    if (has_labels && method != "empirical") {
      fail(Status::invalid_argument, "column ", in_quotes(column.name),
           " holds labels, so its margin can only be empirical");
    }
  }
  return choices;
}

void warn_of_ties(const std::string& name, std::span<const double> values, Result& notes) {
  const Array<double> sorted = sort_column(values).values;
  for_each_run(sorted, [&](std::size_t begin, std::size_t end) {
    if (end - begin <= std::max(2.0, kHeavyTie * sorted.size()) || end - begin == sorted.size())
      return;
    notes.warn(concat("column ", in_quotes(name), " is fitted as continuous, but ", end - begin,
                      " of its ", sorted.size(), " rows hold ", sorted[begin],
                      "; the option 'discrete' fits ties as they are"));
  });
}

void fit_margins(Model& model, const Table& table, const FitMethod& row, const RowWeights& weights,
                 const Context& context, Result& notes) {
  const std::vector<MarginChoice> choices = margin_choices(model, table, row, fit_settings(model));
  std::vector<Result> own_notes(choices.size());
  std::vector<ModelColumn> fitted = model.columns;
  parallel_for(
      context, choices.size(),
      [&](std::size_t j) {
        if (choices[j].method == "uniform") return;
        const Column& column = table[table.position(fitted[j].name, "data")];
        ObservedColumn observed = {column.values};
        if (!fitted[j].censoring.empty())
          observed.censored =
              censoring_marks(table[table.position(fitted[j].censoring, "censored")]);
        fitted[j].labels = column.labels;
        fitted[j].margin = fit_column(model, j, choices[j].method, observed, weights.unequal,
                                      choices[j].is_discrete, context, own_notes[j]);
        if (!fitted[j].is_discrete()) warn_of_ties(column.name, column.values, own_notes[j]);
        if (column.is_categorical() && column.labels.size() > 2) {
          own_notes[j].warn(concat("a copula needs an order, so the labels of ",
                                   in_quotes(column.name),
                                   " are taken as sorted; the option 'ordinal' gives another"));
        }
      },
      "margins");
  model.columns = std::move(fitted);
  for (const Result& own : own_notes) {
    for (const std::string& warning : own.warnings()) notes.warn(warning);
  }
}

}  // namespace

OptionSpecs fit_options() {
  return {
      {"margins", OptionType::texts, "",
       "The margin of all columns, and of single ones as column=margin. 'uniform' is for a column "
       "already in [0, 1]. Unset, it is empirical for the methods joint, margins and empirical, "
       "and uniform for the others."},
      {"discrete", OptionType::texts, "",
       "Columns to fit as discrete, as ordinal and categorical ones always are."},
      {"bounds", OptionType::texts, "",
       "What a margin cannot leave, as column=low:high. An empty end is open."},
      {"censored", OptionType::texts, "",
       "As column=marks: where the column of marks holds 1, the true value is larger."},
      {"weights", OptionType::text, "",
       "A column of weights for the rows. Only their ratios count."},
      {"bandwidths", OptionType::texts, "",
       "Of kernel margins, as column=bandwidth. Unset, they follow the Sheather-Jones plug-in "
       "rule."},
      {"tail_share", OptionType::real, "0.1",
       "The share of the rows in each generalised Pareto tail.", 0.001, 0.45},
  };
}

Settings fit_settings(const Model& model) {
  const FitMethod& row = method_named(fit_methods(), model.method, "density");
  return {model.options, row.options + fit_options() + declaration_options(),
          concat("the method ", in_quotes(row.name))};
}

FitRules fit_rules(const Model& model) {
  FitRules rules(fit_settings(model),
                 method_named(fit_methods(), model.method, "density").conditioning);
  // Margins of every kind are allowed for as if they were ranks.
  rules.of_ranks = std::ranges::any_of(
      model.columns, [](const ModelColumn& column) { return column.margin != nullptr; });
  return rules;
}

density::MarginPtr fit_column(const Model& model, std::size_t column, std::string_view method,
                              const ObservedColumn& observed, std::span<const double> weights,
                              bool is_discrete, const Context& context, Result& notes) {
  const Settings settings = fit_settings(model);
  density::MarginData data = {.context = context,
                              .column = model.columns[column].name,
                              .is_discrete = is_discrete,
                              .tail_share = settings.real("tail_share")};
  for (const std::string& text : settings.texts("bounds")) {
    if (const Assignment each = assignment(model, text, "bounds"); each.column == column)
      data.support = interval_in(each.value, "bounds");
  }
  for (const std::string& text : settings.texts("bandwidths")) {
    const Assignment each = assignment(model, text, "bandwidths");
    if (each.column != column) continue;
    data.bandwidth = real_in(each.value, "bandwidths");
    if (data.bandwidth <= 0)
      fail(Status::invalid_argument, "option 'bandwidths' needs a positive number, not ",
           each.value);
  }
  for (std::size_t row = 0; row < observed.values.size(); ++row) {
    if (std::isnan(observed.values[row])) continue;
    data.rows.push_back({observed.values[row], weights.empty() ? 1 : weights[row],
                         !observed.censored.empty() && observed.censored[row] == 1});
  }
  return density::fit_margin(method, std::move(data), notes);
}

ModelPtr fit(const Table& data, std::string_view method, const Options& options) {
  const FitMethod& row = method_named(fit_methods(), method.empty() ? "joint" : method, "density");
  Model model = {.method = row.name, .options = {options.values}};
  model.options.values.erase("threads");
  const Settings settings = fit_settings(model);
  const Context context(options);
  Result notes;
  Array<double> given_weights;
  const Table table =
      usable_rows(declared(data, settings), settings, context, given_weights, notes);
  const RowWeights weights(table.rows(), given_weights);
  model.columns = modelled_columns(table, settings);
  model.rows = static_cast<std::int64_t>(weights.rows);
  model.count = weights.count;
  fit_margins(model, table, row, weights, context, notes);
  const Observed observed(model, table);
  std::vector<Levels> levels(model.columns.size());
  parallel_for(context, levels.size(), [&](std::size_t j) { levels[j] = observed.levels(j); });
  FitInput input = {model, std::move(levels), weights, settings, context, notes};
  model.joint = row.fit(input);
  model.warnings = notes.warnings();
  return std::make_shared<const Model>(std::move(model));
}

}  // namespace causant::copula
