#include "numeric/spanning_tree.hpp"

#include <cmath>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/spanning_tree.cpp"
#include <hwy/foreach_target.h>

#include "numeric/simd-inl.hpp"

#ifndef CAUSANT_NUMERIC_SPANNING_TREE_ONCE
#define CAUSANT_NUMERIC_SPANNING_TREE_ONCE
namespace causant {
// The rows of the frontier, which is kept compact. These columns follow their coordinates.
enum FrontierColumn : std::size_t { kGroup, kRow, kNearest, kSquaredGap, kFrontierColumns };
}  // namespace causant
#endif

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE {

// Offers the row `added` to the first `count` of the frontier, and returns the place of the one
// nearest to the tree. Each column has room for a pack past `count`.
std::size_t offer_row(View frontier, std::size_t count, const double* added, double group_gap) {
  const std::size_t width = frontier.columns - kFrontierColumns;
  const View own = frontier.column_range(width, frontier.columns);
  Pack least = splat(HUGE_VAL);
  Pack least_place = splat(0);
  Pack place = hn::Iota(kDoubles, 0);
  for (std::size_t i = 0; i < count; i += kLanes, place = place + splat(kLanes)) {
    Pack squared =
        hn::IfThenZeroElse(load(&own(i, kGroup)) == splat(added[width + kGroup]), splat(group_gap));
    for (std::size_t j = 0; j < width; ++j) {
      const Pack gap = load(&frontier(i, j)) - splat(added[j]);
      squared = hn::MulAdd(gap, gap, squared);
    }
    const Pack before = load(&own(i, kSquaredGap));
    store(hn::IfThenElse(squared < before, splat(added[width + kRow]), load(&own(i, kNearest))),
          &own(i, kNearest));
    squared = hn::Min(squared, before);
    store(squared, &own(i, kSquaredGap));
    const auto is_least = hn::And(squared < least, place < splat(count));
    least = hn::IfThenElse(is_least, squared, least);
    least_place = hn::IfThenElse(is_least, place, least_place);
  }
  const auto is_least = least == hn::MinOfLanes(kDoubles, least);
  return hn::GetLane(
      hn::MinOfLanes(kDoubles, hn::IfThenElse(is_least, least_place, splat(HUGE_VAL))));
}

}  // namespace causant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace causant {

std::vector<SpanningEdge> minimum_spanning_tree(Matrix points, std::span<const double> groups,
                                                double group_gap, const Context& context) {
  constexpr std::size_t kWidestPack = 8;
  const std::size_t n = points.rows();
  const std::size_t width = points.columns();
  Matrix frontier((n / kWidestPack + 1) * kWidestPack, width + kFrontierColumns, 0.0);
  copy(points, frontier.view().row_range(0, n).column_range(0, width));
  points = {};
  const View own = frontier.view().column_range(width, frontier.columns());
  std::ranges::copy(groups, own.column(kGroup).begin());
  std::iota(own.column(kRow).begin(), own.column(kRow).end(), 0.0);
  std::ranges::fill(own.column(kSquaredGap), HUGE_VAL);

  std::vector<SpanningEdge> tree;
  std::vector<double> added(frontier.columns());
  std::size_t place = 0;
  for (std::size_t left = n; left-- > 1;) {
    context.check_cancel();
    if (left % 1024 == 0)
      context.report("growing the spanning tree", 1 - std::pow(1.0 * left / n, 2));
    for (std::size_t j = 0; j < added.size(); ++j) {
      added[j] = frontier(place, j);
      frontier(place, j) = frontier(left, j);
    }
    place = CAUSANT_DISPATCH(offer_row)(frontier, left, added.data(), group_gap);
    tree.push_back({static_cast<Row>(own(place, kNearest)), static_cast<Row>(own(place, kRow)),
                    own(place, kSquaredGap)});
  }
  return tree;
}

}  // namespace causant
#endif
