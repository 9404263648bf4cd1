#include "base/column.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "base/error.hpp"

namespace causant {
namespace {

constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

// Numbers first and by value, so that labels read as text and as numbers get the same codes.
void sort_labels(Array<double>& codes, std::vector<std::string>& labels) {
  std::vector<std::tuple<double, std::string, std::size_t>> keyed;
  keyed.reserve(labels.size());
  for (std::string& label : labels) {
    const double number = parse_real(label).value_or(kMissing);
    keyed.emplace_back(std::isnan(number) ? HUGE_VAL : number, std::move(label), keyed.size());
  }
  std::sort(keyed.begin(), keyed.end());
  std::vector<double> new_code(labels.size());
  for (std::size_t i = 0; i < keyed.size(); ++i) {
    labels[i] = std::move(std::get<1>(keyed[i]));
    new_code[std::get<2>(keyed[i])] = i;
  }
  for (double& code : codes) {
    if (std::isfinite(code)) code = new_code[static_cast<std::size_t>(code)];
  }
}

}  // namespace

std::string_view kind_name(Kind kind) {
  if (kind == Kind::continuous) return "continuous";
  return kind == Kind::ordinal ? "ordinal" : "categorical";
}

std::string Column::place(std::size_t row) const {
  return lines ? concat("line ", (*lines)[row]) : concat("row ", row);
}

ColumnPtr finish_column(Column column) {
  const Array<double>& values = column.values;
  if (values.size() > kMaxRows) {
    fail(Status::bad_data, "column ", in_quotes(column.name), " has ", values.size(),
         " rows; the limit is ", kMaxRows);
  }
  const auto present = [](double value) { return std::isfinite(value); };
  column.missing = values.size() - std::count_if(values.begin(), values.end(), present);
  const auto first = std::find_if(values.begin(), values.end(), present);
  column.constant = std::none_of(first, values.end(),
                                 [&](double value) { return present(value) && value != *first; });
  return std::make_shared<const Column>(std::move(column));
}

ColumnPtr numeric_column(std::string name, Array<double> values, Kind kind, SourceLines lines) {
  if (kind != Kind::categorical) {
    return finish_column({std::move(name), kind, std::move(values), {}, std::move(lines)});
  }
  std::unordered_map<double, double> code_of;
  std::vector<std::string> labels;
  for (double& value : values) {
    if (!std::isfinite(value)) continue;
    const auto [entry, is_new] = code_of.try_emplace(value, labels.size());
    if (is_new) labels.push_back(to_text(value));
    value = entry->second;
  }
  return coded_column(std::move(name), std::move(values), std::move(labels), kind,
                      std::move(lines));
}

ColumnPtr text_column(std::string name, std::span<const std::optional<std::string_view>> cells,
                      SourceLines lines) {
  std::unordered_map<std::string_view, double> code_of;
  std::vector<std::string> labels;
  Array<double> codes(cells.size(), kMissing);
  for (std::size_t row = 0; row < cells.size(); ++row) {
    if (!cells[row]) continue;
    const auto [entry, is_new] = code_of.try_emplace(*cells[row], labels.size());
    if (is_new) labels.emplace_back(*cells[row]);
    codes[row] = entry->second;
  }
  return coded_column(std::move(name), std::move(codes), std::move(labels), Kind::categorical,
                      std::move(lines));
}

ColumnPtr coded_column(std::string name, Array<double> codes, std::vector<std::string> labels,
                       Kind kind, SourceLines lines) {
  if (kind == Kind::categorical) sort_labels(codes, labels);
  return finish_column(
      {std::move(name), kind, std::move(codes), std::move(labels), std::move(lines)});
}

ColumnPtr take_rows(const Column& column, std::span<const Row> rows) {
  Column taken{column.name, column.kind, Array<double>(rows.size()), column.labels, nullptr};
  for (std::size_t i = 0; i < rows.size(); ++i) taken.values[i] = column.values[rows[i]];
  if (column.lines) {
    std::vector<std::int64_t> lines(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) lines[i] = (*column.lines)[rows[i]];
    taken.lines = std::make_shared<const std::vector<std::int64_t>>(std::move(lines));
  }
  return finish_column(std::move(taken));
}

}  // namespace causant
