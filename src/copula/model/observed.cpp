#include "copula/model/observed.hpp"

#include "copula/model/fitting.hpp"
#include "learn/new_rows.hpp"

namespace causant::copula {
namespace {

Array<double> numbers_of(const Column& column, bool are_levels) {
  Array<double> values = values_as(column, {}, "data");
  for (std::size_t row = 0; are_levels && row < values.size(); ++row) {
    if (!(values[row] < 0 || values[row] > 1)) continue;
    fail_cell(column, row, values[row],
              " is outside [0, 1]; data in their own units need a model fitted with the option "
              "'margins'");
  }
  return values;
}

// Whether the fit took its weights, or marks of censoring, from a column of this name.
bool was_helper(const Model& model, const std::string& name) {
  return std::ranges::count(model.columns, name, &ModelColumn::censoring) > 0 ||
         (model.options.values.contains("weights") && fit_settings(model).text("weights") == name);
}

}  // namespace

Array<double> censoring_marks(const Column& column) {
  return converted(column, [&](std::size_t row) {
    const std::string text = ascii_lower(text_at(column, row));
    if (text == "1" || text == "true" || text == "yes") return 1.0;
    if (text == "0" || text == "false" || text == "no") return 0.0;
    fail_cell(column, row, "censoring is marked by 0 or 1, not ", in_quotes(text));
  });
}

Observed::Observed(const Model& model, const Table& table, Units units, Need need)
    : model(model), rows(table.rows()), units(units), columns(model.columns.size()) {
  const std::vector<std::string> names = table.names();
  const auto find = [&](const std::string& name) -> std::size_t {
    return std::ranges::find(names, name) - names.begin();
  };
  const std::vector<std::size_t> positions =
      matched_columns(model.names(), table, "data", need == Need::all,
                      [&](const std::string& name) { return was_helper(model, name); });
  std::vector<std::string> na;
  if (units == Units::data && model.options.values.contains("na"))
    na = fit_settings(model).texts("na");
  for (std::size_t j = 0; j < columns.size(); ++j) {
    const ModelColumn& wanted = model.columns[j];
    if (positions[j] == table.width()) continue;
    const ColumnPtr source = without_codes(table.columns()[positions[j]], wanted.name, na);
    columns[j].sources = {source};
    const bool are_levels = units == Units::levels || !wanted.margin;
    columns[j].values = are_levels || wanted.labels.empty()
                            ? numbers_of(*source, are_levels)
                            : values_as(*source, wanted.labels, "data");
    if (units == Units::levels || wanted.censoring.empty() ||
        find(wanted.censoring) == names.size())
      continue;
    columns[j].sources.push_back(
        without_codes(table.columns()[find(wanted.censoring)], wanted.censoring, na));
    columns[j].censored = censoring_marks(*columns[j].sources.back());
    for (std::size_t row = 0; row < rows; ++row) {
      if (std::isnan(columns[j].censored[row])) columns[j].values[row] = NAN;
    }
  }
}

Table Observed::used() const {
  std::vector<ColumnPtr> sources;
  for (const ObservedColumn& column : columns)
    std::ranges::copy(column.sources, std::back_inserter(sources));
  return Table(std::move(sources));
}

Batch Observed::values(std::size_t column, std::size_t begin) const {
  const density::MarginPtr& margin = model.columns[column].margin;
  Batch values = has(column) ? Batch(columns[column].values, begin) : NAN;
  for (double& value : values.lanes) {
    if (std::isnan(value)) value = margin && units == Units::data ? margin->quantile(0.5) : 0.5;
  }
  return values;
}

Cell Observed::cell(std::size_t column, std::size_t begin) const {
  if (columns[column].censored.empty()) return model.columns[column].cell_of(values(column, begin));
  const Batch censored(columns[column].censored, begin);
  return model.columns[column].cell_of(values(column, begin), &censored);
}

Levels Observed::levels(std::size_t column) const {
  Levels cells;
  for (std::size_t begin = 0; begin < rows; begin += Batch::kSize)
    cells.push_back(cell(column, begin));
  return cells;
}

}  // namespace causant::copula
