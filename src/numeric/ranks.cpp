#include "numeric/ranks.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "numeric/distributions.hpp"
#include "numeric/sorting.hpp"

namespace causant {
namespace {

// An integer with the order of the double. Adding zero joins -0 to +0.
std::uint64_t ordered_bits(double value) {
  const auto bits = std::bit_cast<std::int64_t>(value + 0.0);
  return static_cast<std::uint64_t>(bits ^ ((bits >> 63) | INT64_MIN));
}

// Sorts `rows`, which must be increasing, and their `values` together. Each key is a value's
// leading bits over its position; values that agree in those bits are sorted again by the rest.
// Each level uses up at least 33 bits, so there are at most two.
void sort_together(std::span<const double> values, const Row* rows, double* sorted_values,
                   Row* sorted_rows) {
  const std::size_t n = values.size();
  Array<std::uint64_t> keys(n);
  std::uint64_t least = UINT64_MAX;
  std::uint64_t most = 0;
  for (std::size_t i = 0; i < n; ++i) {
    keys[i] = ordered_bits(values[i]);
    least = std::min(least, keys[i]);
    most = std::max(most, keys[i]);
  }
  const int spare_bits = std::countl_zero((most - least) | 1);
  const std::uint64_t position_mask = std::bit_ceil(n) - 1;
  for (std::size_t i = 0; i < n; ++i) {
    keys[i] = ((keys[i] - least) << spare_bits & ~position_mask) | i;
  }
  sort_keys(keys);
  for (std::size_t k = 0; k < n; ++k) {
    const std::size_t position = keys[k] & position_mask;
    sorted_values[k] = values[position];
    sorted_rows[k] = rows ? rows[position] : position;
  }
  for (std::size_t k = 1; k < n; ++k) {
    if (sorted_values[k - 1] <= sorted_values[k]) continue;
    const auto is_in_run = [&](std::size_t i) { return (keys[i] ^ keys[k]) <= position_mask; };
    std::size_t begin = k;
    std::size_t end = k;
    while (begin > 0 && is_in_run(begin - 1)) --begin;
    while (end < n && is_in_run(end)) ++end;
    const std::vector<double> run_values(sorted_values + begin, sorted_values + end);
    const std::vector<Row> run_rows(sorted_rows + begin, sorted_rows + end);
    sort_together(run_values, run_rows.data(), sorted_values + begin, sorted_rows + begin);
    k = end - 1;
  }
}

// Each row's (mid-rank - ½) / divisor + shift.
Array<double> scaled_ranks(const SortedColumn& sorted, double divisor, double shift) {
  Array<double> ranks(sorted.order.size());
  for_each_run(sorted.values, [&](std::size_t begin, std::size_t end) {
    const double rank = 0.5 * static_cast<double>(begin + end) / divisor + shift;
    for (std::size_t k = begin; k < end; ++k) ranks[sorted.order[k]] = rank;
  });
  return ranks;
}

}  // namespace

void sort_values(std::span<double> values) { sort_keys(values); }

SortedColumn sort_column(std::span<const double> values) {
  SortedColumn sorted{Array<Row>(values.size()), Array<double>(values.size())};
  sort_together(values, nullptr, sorted.values.data(), sorted.order.data());
  return sorted;
}

Array<double> mid_ranks(std::span<const double> values) {
  return scaled_ranks(sort_column(values), 1, 0.5);
}

Array<double> uniform_scores(const SortedColumn& sorted) {
  return scaled_ranks(sorted, sorted.order.size(), 0);
}

Array<double> uniform_scores(std::span<const double> values) {
  return uniform_scores(sort_column(values));
}

Array<double> normal_scores(std::span<const double> values) {
  Array<double> scores = uniform_scores(values);
  for (double& score : scores) score = normal_quantile(score);
  return scores;
}

Array<Row> row_order(const Table& table) {
  const std::size_t n = table.rows();
  Array<Row> order(n);
  std::iota(order.begin(), order.end(), 0);
  // Each column sorts only the runs that the earlier ones left tied.
  std::vector<std::pair<std::size_t, std::size_t>> tied = {{0, n}};
  Array<double> values(n);
  Array<double> sorted(n);
  for (std::size_t j = 0; j < table.width() && !tied.empty(); ++j) {
    std::vector<std::pair<std::size_t, std::size_t>> still_tied;
    for (const auto& run : tied) {
      const Array<Row> rows(order.begin() + run.first, order.begin() + run.second);
      for (std::size_t k = 0; k < rows.size(); ++k) {
        const double value = table[j].values[rows[k]];
        values[k] = std::isfinite(value) ? value : HUGE_VAL;
      }
      sort_together({values.data(), rows.size()}, rows.data(), sorted.data(),
                    order.data() + run.first);
      for_each_run({sorted.data(), rows.size()}, [&](std::size_t begin, std::size_t end) {
        if (end - begin > 1) still_tied.emplace_back(run.first + begin, run.first + end);
      });
    }
    tied = std::move(still_tied);
  }
  return order;
}

}  // namespace causant
