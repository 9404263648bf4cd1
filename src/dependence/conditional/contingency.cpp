#include "dependence/conditional/contingency.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace causant {
namespace {

struct Cell {
  std::uint32_t stratum, x, y, count;
  auto place() const { return std::tie(stratum, x, y); }
};

// Both ways give the occupied cells in the same order.
std::vector<Cell> cells_by_counting(const Grouping& x, const Grouping& y, Grouping& strata) {
  refine(strata, x);
  refine(strata, y);
  const std::vector<std::size_t> counts = strata.sizes();
  std::vector<Cell> cells;
  const std::uint32_t x_count = x.count;
  const std::uint32_t y_count = y.count;
  for (std::uint32_t id = 0; id < counts.size(); ++id) {
    if (counts[id] == 0) continue;
    cells.push_back({id / y_count / x_count, id / y_count % x_count, id % y_count,
                     static_cast<std::uint32_t>(counts[id])});
  }
  return cells;
}

std::vector<Cell> cells_by_sorting(const Grouping& x, const Grouping& y, const Grouping& strata) {
  std::vector<Cell> rows(x.ids.size());
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = {strata.ids[i], x.ids[i], y.ids[i], 1};
  std::sort(rows.begin(), rows.end(),
            [](const Cell& a, const Cell& b) { return a.place() < b.place(); });
  std::vector<Cell> cells;
  for (const Cell& row : rows) {
    if (!cells.empty() && cells.back().place() == row.place()) {
      ++cells.back().count;
    } else {
      cells.push_back(row);
    }
  }
  return cells;
}

// The margins are scratch space: zero before and after.
void add_stratum(std::span<const Cell> cells, std::span<double> x_margin,
                 std::span<double> y_margin, Contingency& total) {
  std::size_t x_seen = 0;
  std::size_t y_seen = 0;
  double n = 0;
  for (const Cell& cell : cells) {
    x_seen += x_margin[cell.x] == 0;
    y_seen += y_margin[cell.y] == 0;
    x_margin[cell.x] += cell.count;
    y_margin[cell.y] += cell.count;
    n += cell.count;
  }
  if (x_seen > 1 && y_seen > 1) {
    // An empty cell adds its expected count to Pearson's sum. Times n, these are whole numbers.
    double empty_expected = n * n;
    for (const Cell& cell : cells) {
      const double margins = x_margin[cell.x] * y_margin[cell.y];
      const double excess = cell.count * n - margins;
      total.pearson += excess * excess / (margins * n);
      total.likelihood_ratio += 2.0 * cell.count * std::log1p(excess / margins);
      empty_expected -= margins;
    }
    if (cells.size() < x_seen * y_seen) total.pearson += empty_expected / n;
    total.degrees += (x_seen - 1) * (y_seen - 1);
    total.cells += x_seen * y_seen;
    total.observations += static_cast<std::size_t>(n);
  }
  for (const Cell& cell : cells) x_margin[cell.x] = y_margin[cell.y] = 0;
}

}  // namespace

Contingency contingency(Grouping x, Grouping y, Grouping strata) {
  const std::size_t n = x.ids.size();
  const auto is_dense = [&] {
    return static_cast<double>(x.count) * y.count * strata.count <=
           std::min<double>(8.0 * n, kMaxRows);
  };
  if (!is_dense()) {
    compact(x);
    compact(y);
    compact(strata);
  }
  const std::vector<Cell> cells =
      is_dense() ? cells_by_counting(x, y, strata) : cells_by_sorting(x, y, strata);
  std::vector<double> x_margin(x.count);
  std::vector<double> y_margin(y.count);
  Contingency total;
  for (auto begin = cells.begin(), end = begin; begin != cells.end(); begin = end) {
    while (end != cells.end() && end->stratum == begin->stratum) ++end;
    add_stratum({begin, end}, x_margin, y_margin, total);
  }
  total.likelihood_ratio = std::max(total.likelihood_ratio, 0.0);
  return total;
}

}  // namespace causant
