// Serial dependence inflates a test only when both of its columns have it (Bartlett's formula), so
// one such column is not reported.
#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "jobs/checks/checks.hpp"
#include "numeric/distributions.hpp"
#include "numeric/grouping.hpp"
#include "numeric/ranks.hpp"

namespace causant {
namespace {

constexpr double kSerialFalseAlarmRate = 0.01;
constexpr double kLeastCorrelation = 0.2;
// A table stays sorted with this share of its rows out of place, as when a few were appended.
constexpr double kMostMisplaced = 0.05;
constexpr std::size_t kFarLag = 5;
constexpr std::size_t kSerialColumnsNamed = 3;

Array<double> present_values(const Column& column) {
  Array<double> values = column.values;
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  return values;
}

// How many values must go for the rest to be in order, by patience sorting.
template <class Order>
std::size_t misplaced(std::span<const double> values, Order order) {
  std::vector<double> tails;
  for (const double value : values) {
    const auto pile = std::ranges::upper_bound(tails, value, order);
    if (pile == tails.end()) {
      tails.push_back(value);
    } else {
      *pile = value;
    }
  }
  return values.size() - tails.size();
}

bool is_sorted_by(const Column& column) {
  const Array<double> values = present_values(column);
  if (column.constant || values.size() < column.values.size() / 2) return false;
  if (!column.is_categorical()) {
    // The commonest value is in order wherever it lies.
    const std::size_t others = values.size() - std::ranges::max(group_by_value(values).sizes());
    return std::min(misplaced(values, std::less()), misplaced(values, std::greater())) <=
           kMostMisplaced * others;
  }
  std::size_t runs = 0;
  for_each_run(values, [&](std::size_t, std::size_t) { ++runs; });
  return runs == group_by_value(values).count;
}

// A column in strict order is a series itself. With ties, one more column may just break them.
bool is_clock(const Column& key) {
  const Array<double>& values = key.values;
  return group_by_value(values).count == values.size() &&
         (key.is_categorical() || std::ranges::is_sorted(values) ||
          std::ranges::is_sorted(values, std::greater()));
}

// One less the mean distance between neighbouring rows over that between far ones: the lag-one
// autocorrelation of the ranks, or its like for categories. It is 0 unless significant at `level`.
// Sorting independent rows does no harm but leaves trends, so then "far" is only a few rows away.
double serial_correlation(const Column& column, bool is_sorted, double level) {
  Array<double> values = present_values(column);
  const std::size_t n = values.size();
  if (column.constant || n < 3 * kFarLag) return 0;
  if (!column.is_categorical()) values = uniform_scores(values);
  const auto distance_at = [&](std::size_t lag) {
    double total = 0;
    for (std::size_t i = lag; i < n; ++i) {
      const double gap = values[i] - values[i - lag];
      total += column.is_categorical() ? gap != 0 : gap * gap;
    }
    return total / (n - lag);
  };
  double far = 0;
  if (is_sorted) {
    far = distance_at(kFarLag);
  } else if (column.is_categorical()) {
    far = 1 - group_by_value(values).match_probability();
  } else {
    for (const double score : values) far += 2 * (score - 0.5) * (score - 0.5) / n;
  }
  const double correlation = 1 - distance_at(1) / far;
  const double z = correlation * std::sqrt(is_sorted ? n / 2.0 : n);
  return std::abs(correlation) >= kLeastCorrelation && two_sided_normal_tail(z).p < level
             ? correlation
             : 0;
}

}  // namespace

Findings check_row_order(const Table& table, const Context& context) {
  std::vector<char> is_key(table.width());
  parallel_for(context, table.width(), [&](std::size_t j) { is_key[j] = is_sorted_by(table[j]); });
  bool is_sorted = false;
  bool has_clock = false;
  for (std::size_t j = 0; j < table.width(); ++j) {
    is_sorted |= is_key[j] != 0;
    has_clock |= is_key[j] && is_clock(table[j]);
  }
  std::vector<std::pair<double, std::string>> serial(table.width());
  parallel_for(context, table.width(), [&](std::size_t j) {
    if (is_key[j]) return;
    serial[j] = {serial_correlation(table[j], is_sorted, kSerialFalseAlarmRate / table.width()),
                 table[j].name};
  });
  std::erase_if(serial, [](const auto& column) { return column.first == 0; });
  if (serial.size() + has_clock < 2) return {};

  std::stable_sort(serial.begin(), serial.end(), [](const auto& a, const auto& b) {
    return std::abs(a.first) > std::abs(b.first);
  });
  std::vector<std::string> names;
  names.reserve(serial.size());
  for (const auto& [correlation, name] : serial) names.push_back(name);
  return {
      {"row_order", "",
       concat(
           "each row depends on the one before (in ", named_briefly(names, kSerialColumnsNamed),
           "), as when rows follow each other in time or come in groups; the p-values are "
           "then too small, unless time=COLUMN gives their order or group=COLUMN their groups")}};
}

}  // namespace causant
