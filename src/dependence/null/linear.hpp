// When a correlation of two independent columns is as good as normal.
#pragma once

#include <span>

namespace causant {

struct MarginShape {
  double rows = 0;
  double skewness = 0;
  double excess_kurtosis = 0;
  bool is_coarse = false;

  MarginShape() = default;
  // The values have mean 0 and variance 1.
  explicit MarginShape(std::span<const double> standardised);
};

bool normal_tail_holds(const MarginShape& x, const MarginShape& y);

}  // namespace causant
