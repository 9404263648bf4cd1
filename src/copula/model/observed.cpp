#include "copula/model/observed.hpp"

#include <map>

#include "base/declarations.hpp"
#include "copula/model/fitting.hpp"

namespace causant::copula {
namespace {

bool are_numbers(const std::vector<std::string>& names) {
  for (std::size_t j = 0; j < names.size(); ++j) {
    if (names[j] != to_text(j)) return false;
  }
  return true;
}

template <class... Parts>
[[noreturn]] void fail_cell(const Column& column, std::size_t row, const Parts&... reason) {
  fail(Status::bad_data, column.place(row), ", column ", in_quotes(column.name), ": ", reason...);
}

std::string text_at(const Column& column, std::size_t row) {
  const double value = column.values[row];
  return column.labels.empty() ? to_text(value) : column.labels[static_cast<std::size_t>(value)];
}

// value(row) for each cell that is not missing.
template <class Value>
Array<double> converted(const Column& column, const Value& value) {
  Array<double> values(column.values.size());
  for (std::size_t row = 0; row < values.size(); ++row)
    values[row] = std::isfinite(column.values[row]) ? value(row) : NAN;
  return values;
}

Array<double> codes_of(const Column& column, const std::vector<std::string>& labels) {
  std::map<std::string, double> codes;
  for (std::size_t code = 0; code < labels.size(); ++code) codes[labels[code]] = code;
  return converted(column, [&](std::size_t row) {
    const auto found = codes.find(text_at(column, row));
    if (found == codes.end())
      fail_cell(column, row, "the model has no label ", in_quotes(text_at(column, row)));
    return found->second;
  });
}

Array<double> numbers_of(const Column& column, bool are_levels) {
  return converted(column, [&](std::size_t row) {
    const auto value =
        column.labels.empty() ? column.values[row] : parse_real(text_at(column, row));
    if (!value || !std::isfinite(*value))
      fail_cell(column, row, in_quotes(text_at(column, row)), " is not a number");
    if (are_levels && (*value < 0 || *value > 1)) {
      fail_cell(column, row, *value,
                " is outside [0, 1]; data in their own units need a model fitted with the option "
                "'margins'");
    }
    return *value;
  });
}

// Without the codes that the fit's option 'na' gave for the column `name`.
ColumnPtr without_codes(ColumnPtr column, const std::string& name,
                        std::span<const std::string> entries) {
  if (entries.empty()) return column;
  // The entries may name columns that this table lacks, so they cannot be declared as they are.
  Declarations declarations({name}, Settings({}, declaration_options(), "a model"));
  std::vector<std::string>& codes = declarations.of_column[0].missing_codes;
  for (const std::string_view entry : entries) {
    std::size_t equals = entry.find('=');
    if (equals == std::string_view::npos) codes.emplace_back(entry);
    for (; equals != std::string_view::npos; equals = entry.find('=', equals + 1)) {
      if (trim(entry.substr(0, equals)) == name) codes.emplace_back(trim(entry.substr(equals + 1)));
    }
  }
  return declarations.applied(0, std::move(column));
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
  const bool has_all = std::ranges::all_of(
      model.columns, [&](const ModelColumn& column) { return find(column.name) < names.size(); });
  const bool by_position = !has_all && names.size() == columns.size() &&
                           (are_numbers(names) || are_numbers(model.names()));
  if (names.size() > columns.size() && are_numbers(names) && are_numbers(model.names()) &&
      !std::all_of(names.begin() + columns.size(), names.end(),
                   [&](const std::string& name) { return was_helper(model, name); })) {
    fail(Status::bad_data, "the data have ", names.size(),
         " columns without names, and the model has ", columns.size());
  }
  std::vector<std::string> na;
  if (units == Units::data && model.options.values.contains("na"))
    na = fit_settings(model).texts("na");
  for (std::size_t j = 0; j < columns.size(); ++j) {
    const ModelColumn& wanted = model.columns[j];
    const std::size_t position = by_position ? j : find(wanted.name);
    if (position == names.size() && need == Need::any) continue;
    if (position == names.size()) {
      fail(Status::bad_data, "the data have no column ", in_quotes(wanted.name), ": they have ",
           names.size(), " columns, and the model has ", columns.size());
    }
    const ColumnPtr source = without_codes(table.columns()[position], wanted.name, na);
    columns[j].sources = {source};
    const bool are_levels = units == Units::levels || !wanted.margin;
    columns[j].values = are_levels || wanted.labels.empty() ? numbers_of(*source, are_levels)
                                                            : codes_of(*source, wanted.labels);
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
  if (used().width() == 0)
    fail(Status::bad_data, "the data have none of the model's columns, such as ",
         in_quotes(model.columns[0].name));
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
