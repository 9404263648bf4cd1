// Reading a table as the columns that a model was fitted to.
#pragma once

#include <cmath>
#include <functional>

#include "base/error.hpp"
#include "base/table.hpp"

namespace causant {

// Where the table has each of the `wanted` columns, or its width if it lacks it. Matches by name;
// but by position where one side has no names, and the widths are equal. Columns without names
// beyond those of the fit, which are the wanted and the spare ones, are refused.
std::vector<std::size_t> matched_columns(
    const std::vector<std::string>& wanted, const Table& table, std::string_view argument,
    bool needs_all, const std::function<bool(const std::string&)>& is_spare = {});

// Without the codes that the fit's option 'na' gave for the column `name`.
ColumnPtr without_codes(ColumnPtr column, const std::string& name,
                        std::span<const std::string> entries);

// Each cell's position among the `labels` or, without any, its number; NaN where it is missing.
// Refuses an unknown label, and text that is no number.
Array<double> values_as(const Column& column, std::span<const std::string> labels,
                        std::string_view argument);

std::string text_at(const Column& column, std::size_t row);

template <class... Parts>
[[noreturn]] void fail_cell(const Column& column, std::size_t row, const Parts&... reason) {
  fail(Status::bad_data, column.place(row), ", column ", in_quotes(column.name), ": ", reason...);
}

// value(row) for each cell that is not missing.
template <class Value>
Array<double> converted(const Column& column, const Value& value) {
  Array<double> values(column.values.size());
  for (std::size_t row = 0; row < values.size(); ++row)
    values[row] = std::isfinite(column.values[row]) ? value(row) : NAN;
  return values;
}

}  // namespace causant
