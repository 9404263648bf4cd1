#include "dependence/conditional/clusters.hpp"

#include <algorithm>

#include "kernel/points.hpp"

namespace causant {
namespace {

// Sorts the rows along their widest column, and returns where to cut them; 0 if they are all equal.
std::size_t halve(ConstView ranks, std::span<Row> rows) {
  std::span<const double> widest;
  double width = 0;
  for (std::size_t j = 0; j < ranks.columns; ++j) {
    const auto [least, most] =
        std::ranges::minmax(rows, {}, [&](Row row) { return ranks(row, j); });
    if (ranks(most, j) - ranks(least, j) <= width) continue;
    width = ranks(most, j) - ranks(least, j);
    widest = ranks.column(j);
  }
  if (width == 0) return 0;
  const auto rank_of = [&](Row row) { return widest[row]; };
  std::ranges::sort(rows, {}, rank_of);
  const auto run = std::ranges::equal_range(rows, widest[rows[rows.size() / 2]], {}, rank_of);
  const std::size_t before = run.begin() - rows.begin();
  const std::size_t after = rows.end() - run.end();
  return before >= after ? before : rows.size() - after;
}

}  // namespace

Table clusters_of(const Table& z, std::size_t size) {
  if (z.width() == 0) return {};
  Points points(z, Reading::ranks);
  Array<Row>& order = points.order;
  const auto group_of = [&](Row row) { return points.groups.empty() ? 0 : points.groups[row]; };
  std::ranges::sort(order, {}, group_of);
  std::vector<std::span<Row>> pending;
  for (auto begin = order.begin(); begin < order.end();) {
    const auto end = std::ranges::upper_bound(begin, order.end(), group_of(*begin), {}, group_of);
    pending.emplace_back(begin, end);
    begin = end;
  }
  Array<double> numbers(z.rows());
  for (double next = 0; !pending.empty();) {
    const std::span<Row> rows = pending.back();
    pending.pop_back();
    if (const std::size_t cut = rows.size() < 2 * size ? 0 : halve(points.numbers, rows)) {
      pending.push_back(rows.first(cut));
      pending.push_back(rows.subspan(cut));
      continue;
    }
    for (const Row row : rows) numbers[row] = next;
    ++next;
  }
  return Table({numeric_column("cluster", std::move(numbers))});
}

}  // namespace causant
