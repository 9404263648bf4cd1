#include "report/plotted_rows.hpp"

#include <algorithm>
#include <random>

namespace cli {
namespace {

constexpr std::size_t kMostPlottedRows = 2000;
constexpr std::size_t kMostPlottedCells = 100'000;
constexpr int64_t kMostAxisLabels = 16;

// One row at random from each of `count` equal stretches. Every k-th row could follow a season.
std::vector<std::size_t> spread_rows(std::size_t rows, std::size_t count) {
  std::mt19937_64 random(rows);
  std::vector<std::size_t> chosen(count);
  for (std::size_t k = 0; k < count; ++k) {
    const std::size_t begin = k * rows / count;
    chosen[k] = begin + random() % ((k + 1) * rows / count - begin);
  }
  return chosen;
}

}  // namespace

std::vector<PlottedColumn> plotted_rows(const causant_data* data, const Texts& names) {
  std::vector<double> values(causant_data_row_count(data));
  const std::vector<std::size_t> rows = spread_rows(
      values.size(), std::min({values.size(), kMostPlottedRows, kMostPlottedCells / names.size()}));
  std::vector<PlottedColumn> columns;
  for (const std::string& name : names) {
    const auto position = get<int64_t>(causant_data_find, data, name.c_str());
    call(causant_data_values, data, position, values.data(), 1);
    PlottedColumn& column = columns.emplace_back(PlottedColumn{name});
    for (const std::size_t row : rows) column.values.push_back(values[row]);
    const int64_t labels = causant_data_label_count(data, position);
    for (int64_t code = 0; labels <= kMostAxisLabels && code < labels; ++code) {
      column.labels.emplace_back(causant_data_label(data, position, code));
    }
  }
  return columns;
}

}  // namespace cli
