#include "numeric/neighbour_scan.hpp"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/neighbour_scan.cpp"
#include <hwy/foreach_target.h>

#include "numeric/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE {

void widen_distances(std::span<const double> distances, std::span<const double> coordinates,
                     double centre, std::span<double> widened) {
  for (std::size_t i = 0; i < widened.size(); i += kLanes)
    store(hn::Max(load(&distances[i]), hn::Abs(load(&coordinates[i]) - splat(centre))),
          &widened[i]);
}

std::size_t count_at_most(std::span<const double> distances, double radius) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < distances.size(); i += kLanes)
    count += hn::CountTrue(kDoubles, load(&distances[i]) <= splat(radius));
  return count;
}

// Each pass counts the distances up to a trial radius, and finds the two on either side of it.
double kth_distance(std::span<const double> distances, std::size_t k, double guess,
                    double dimensions) {
  double low = 0;
  double high = HUGE_VAL;
  for (double trial = guess; low < high;) {
    std::size_t count = 0;
    Pack inside = splat(0);
    Pack outside = splat(HUGE_VAL);
    for (std::size_t i = 0; i < distances.size(); i += kLanes) {
      const Pack distance = load(&distances[i]);
      const auto is_inside = distance <= splat(trial);
      count += hn::CountTrue(kDoubles, is_inside);
      inside = hn::Max(inside, hn::IfThenElseZero(is_inside, distance));
      outside = hn::Min(outside, hn::IfThenElse(is_inside, splat(HUGE_VAL), distance));
    }
    const double edge = count < k ? low = hn::GetLane(hn::MinOfLanes(kDoubles, outside))
                                  : high = hn::GetLane(hn::MaxOfLanes(kDoubles, inside));
    if (count == k || count + 1 == k) return edge;
    // The count grows as the radius to the power of the dimensions.
    trial = edge * (1 + 2 * (k - 0.5 - count) / (dimensions * (k + count)));
    if (trial < low || trial >= high) trial = low + (high - low) / 2;
    if (trial >= high) trial = low;
  }
  return low;
}

}  // namespace causant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace causant {

void widen_distances(std::span<const double> distances, std::span<const double> coordinates,
                     double centre, std::span<double> widened) {
  CAUSANT_DISPATCH(widen_distances)(distances, coordinates, centre, widened);
}
std::size_t count_at_most(std::span<const double> distances, double radius) {
  return CAUSANT_DISPATCH(count_at_most)(distances, radius);
}
double kth_distance(std::span<const double> distances, std::size_t k, double guess,
                    double dimensions) {
  return CAUSANT_DISPATCH(kth_distance)(distances, k, guess, dimensions);
}

}  // namespace causant
#endif
