#include "base/known_columns.hpp"

#include <algorithm>
#include <cmath>

#include "base/declarations.hpp"
#include "base/error.hpp"

namespace causant {

std::size_t label_position(std::span<const std::string> labels, std::string_view label) {
  auto found = std::ranges::find(labels, label);
  if (found == labels.end()) {
    const std::optional<double> number = parse_real(label);
    const std::string flag = folded_flag(label);
    found = std::ranges::find_if(labels, [&](const std::string& known) {
      return number ? parse_real(known) == number : folded_flag(known) == flag;
    });
  }
  return found - labels.begin();
}

Array<double> known_values(const Column& column, std::span<const std::string> labels) {
  if (column.labels.empty() && labels.empty()) return column.values;
  const ColumnPtr of_numbers = column.labels.empty()
                                   ? numeric_column(column.name, column.values, Kind::categorical)
                                   : nullptr;
  const Column& coded = of_numbers ? *of_numbers : column;
  std::vector<std::optional<double>> meanings;
  meanings.reserve(coded.labels.size());
  for (const std::string& label : coded.labels) {
    meanings.push_back(labels.empty() ? parse_real(label)
                                      : std::optional<double>(label_position(labels, label)));
  }
  Array<double> values = coded.values;
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (!std::isfinite(values[row])) continue;
    const auto code = static_cast<std::size_t>(values[row]);
    if (!meanings[code]) {
      fail(Status::bad_data, column.place(row), ", column ", in_quotes(column.name), " holds ",
           in_quotes(coded.labels[code]), ", but the model knows that column as numbers");
    }
    values[row] = *meanings[code];
  }
  return values;
}

}  // namespace causant
