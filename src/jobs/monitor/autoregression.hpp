// Taking out of each value what the column's own past predicts of it.
#pragma once

#include <array>
#include <span>

#include "learn/units.hpp"

namespace causant::monitor {

inline constexpr std::size_t kMostLags = 4;

// The last values, newest first. Where rows were skipped they are forecasts, whose errors have the
// covariance `doubt`, in units of the innovations' variance.
struct Past {
  std::array<double, kMostLags> values{};
  std::array<double, kMostLags * kMostLags> doubt{};
};

struct Autoregression {
  Units units;
  std::vector<double> coefficients;  // None if the past predicts nothing.

  // By Burg's method, with the order that has the least BIC. NaN marks a gap.
  static Autoregression fit(std::span<const double> series);

  // Before any row.
  Past unknown_past() const;
  // The value less its forecast, scaled so that a gap leaves its variance alone (Kalman's filter).
  double innovation(double value, Past& past) const;
  void skip(Past& past) const;
  // The sum of the coefficients: near 1, the column is slow to forget.
  double persistence() const;
};

}  // namespace causant::monitor
