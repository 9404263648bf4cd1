#include "kernel/bandwidth.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/random.hpp"
#include "kernel/gram.hpp"
#include "numeric/ranks.hpp"

namespace causant {
namespace {

using Count = std::uint64_t;

// How the gaps between sorted numbers fall about a limit.
struct Split {
  Count within = 0;
  double largest_within = 0;
  double least_beyond = HUGE_VAL;
};

// Each step moves one of the two ends, with no branch to mispredict. Gaps are not negative, so
// their bits have their order.
Split split_gaps(std::span<const double> sorted, double limit) {
  Count within = 0;
  Count largest = 0;
  auto least = std::bit_cast<Count>(HUGE_VAL);
  for (std::size_t low = 0, high = 1; high < sorted.size();) {
    const double gap = std::abs(sorted[high] - sorted[low]);
    const Count is_within = -static_cast<Count>(gap <= limit);
    within += (high - low) & is_within;
    largest = std::max(largest, std::bit_cast<Count>(gap) & is_within);
    least = std::min(least, std::bit_cast<Count>(gap) | is_within);
    high -= is_within;
    low += 1 + is_within;
  }
  return {within, std::bit_cast<double>(largest), std::bit_cast<double>(least)};
}

// The gap with `rank` others before it, among those from `least` to `most`.
double select_between(std::span<const double> sorted, double least, double most, Count rank) {
  std::vector<double> gaps;
  for (std::size_t high = 1, first = 0; high < sorted.size(); ++high) {
    while (sorted[high] - sorted[first] > most) ++first;
    for (std::size_t low = first; low < high && sorted[high] - sorted[low] >= least; ++low) {
      gaps.push_back(sorted[high] - sorted[low]);
    }
  }
  sort_values(gaps);
  return gaps[rank];
}

// The gap with `rank` others before it. Secant steps narrow a bracket whose ends are gaps, until it
// holds few enough to list; halving its bit patterns bounds the worst case.
double select_gap(std::span<const double> sorted, Count rank, const Context& context) {
  constexpr int kSecantSteps = 12;
  const Count n = sorted.size();
  double least = 0;
  double most = sorted.back() - sorted.front();
  Count below = 0;
  Count up_to = n * (n - 1) / 2;
  double last_limit = 0;
  double last_count = 0;
  double limit = 0.7 * (sorted[3 * n / 4] - sorted[n / 4]);  // Right for normal data.
  for (int step = 0; least < most && up_to - below > n; ++step) {
    context.check_cancel();
    if (step >= kSecantSteps || !(limit >= least && limit < most)) {
      const Count low_bits = std::bit_cast<Count>(least);
      limit = std::bit_cast<double>(low_bits + (std::bit_cast<Count>(most) - low_bits) / 2);
    }
    const Split split = split_gaps(sorted, limit);
    const bool is_above = split.within > rank;
    (is_above ? most : least) = is_above ? split.largest_within : split.least_beyond;
    (is_above ? up_to : below) = split.within;
    // Aim a little past the rank, so that both ends close in.
    const double aim = rank + (is_above ? -0.25 : 0.25) * n;
    const double slope = (limit - last_limit) / (split.within - last_count);
    last_limit = limit;
    last_count = split.within;
    limit += (aim - last_count) * slope;
  }
  return least == most ? least : select_between(sorted, least, most, rank - below);
}

double middle_of_sorted(std::span<const double> squares) {
  return (std::sqrt(squares[(squares.size() - 1) / 2]) + std::sqrt(squares[squares.size() / 2])) /
         2;
}

MedianDistance median_of_rows(Matrix numbers) {
  // The squares of distances far below the largest must not underflow.
  constexpr double kUnit = 0x1p-400;
  const Gram gram(std::move(numbers), Profile::squared_distance, kUnit);
  const std::size_t n = gram.size();
  Array<double> squares(n * (n - 1) / 2);
  for (std::size_t j = 1; j < n; ++j) gram.fill(0, gram, j, {&squares[j * (j - 1) / 2], j, 1, j});
  sort_values(squares);
  if (squares.empty() || squares.back() == 0) return {0, n};
  const bool skips_zeros = middle_of_sorted(squares) == 0;
  const auto first = skips_zeros ? std::ranges::upper_bound(squares, 0.0) : squares.begin();
  return {middle_of_sorted({first, squares.end()}) * kUnit, n, skips_zeros};
}

}  // namespace

MedianDistance median_gap(std::span<const double> sorted, const Context& context) {
  const Count n = sorted.size();
  if (n < 2 || sorted.front() == sorted.back()) return {0, n};
  Count zeros = 0;
  for_each_run(sorted,
               [&](Count begin, Count end) { zeros += (end - begin) * (end - begin - 1) / 2; });
  const Count pairs = n * (n - 1) / 2;
  const Count skipped = zeros > pairs / 2 ? zeros : 0;
  const Count rank = skipped + (pairs - skipped - 1) / 2;
  double median = select_gap(sorted, rank, context);
  if ((pairs - skipped) % 2 == 0) {
    const Split split = split_gaps(sorted, median);
    if (split.within == rank + 1) median = (median + split.least_beyond) / 2;
  }
  return {median, n, skipped > 0};
}

MedianDistance median_distance(const Points& points, const Context& context) {
  constexpr std::size_t kMostRows = 1000;
  if (points.is_scalar()) return median_gap(points.sorted, context);
  if (points.numbers.columns() == 1) {
    Matrix sorted = points.numbers;
    sort_values(sorted.cells());
    return median_gap(sorted.cells(), context);
  }
  if (points.rows() <= kMostRows) return median_of_rows(points.numbers);
  Array<Row> rows = RandomStream(context.seed(), "bandwidth").subset(points.rows(), kMostRows);
  for (Row& row : rows) row = points.order[row];
  const MedianDistance median = median_of_rows(gather_rows(points.numbers, rows));
  if (median.value > 0) return median;
  // The subset missed the few rows that differ; the extremes are among them.
  rows.front() = points.order.front();
  rows.back() = points.order.back();
  return median_of_rows(gather_rows(points.numbers, rows));
}

}  // namespace causant
