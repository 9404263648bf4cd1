// The median distance between rows. Where that is zero, it is the median of the non-zero distances.
#pragma once

#include "base/context.hpp"
#include "kernel/points.hpp"

namespace causant {

struct MedianDistance {
  double value = 0;      // 0 only if all rows are equal.
  std::size_t rows = 0;  // How many it comes from.
  bool skips_zeros = false;
};

// Exact, in a few passes over the sorted numbers.
MedianDistance median_gap(std::span<const double> sorted, const Context& context);

// Exact for one numeric column, and for more up to 1,000 rows; past that, from 1,000 random rows.
// In the units of points.numbers. Labels play no part.
MedianDistance median_distance(const Points& points, const Context& context);

}  // namespace causant
