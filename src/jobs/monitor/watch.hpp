// What is watched for change: one column's distribution, or one pair's dependence.
#pragma once

#include "jobs/monitor/sensor.hpp"

namespace causant::monitor {

struct Watch {
  std::size_t first = 0;
  std::size_t second = 0;  // The same as `first` for a column.
  Features means{};
  // L⁻¹ row by row, where L Lᵀ is the features' covariance on the reference.
  std::array<double, kFeatures*(kFeatures + 1) / 2> whitener{};
  // Whitened rows are shortened to this squared length, so that no single row raises an alarm.
  double longest = 1;
  Features offsets{};  // The mean of the shortened rows.
  // The score is this times the squared length of the deviations' moving average.
  double weight = 1;

  bool is_pair() const { return first != second; }

  Features features(const Reading& a, const Reading& b) const {
    if (!is_pair()) return a.own;
    Features products;
    for (std::size_t i = 0; i < kFactors; ++i) {
      for (std::size_t j = 0; j < kFactors; ++j)
        products[i * kFactors + j] = a.factors[i] * b.factors[j];
    }
    return products;
  }

  // With mean 0 while nothing changes.
  Features deviations(Features raw) const {
    Features white;
    double length = 0;
    for (std::size_t i = 0; i < kFeatures; ++i) raw[i] -= means[i];
    for (std::size_t i = 0; i < kFeatures; ++i) {
      const double* row = &whitener[i * (i + 1) / 2];
      white[i] = row[0] * raw[0];
      for (std::size_t j = 1; j <= i; ++j) white[i] += row[j] * raw[j];
      length += white[i] * white[i];
    }
    const double shrink = std::sqrt(longest / std::max(length, longest));
    for (std::size_t i = 0; i < kFeatures; ++i) white[i] = white[i] * shrink - offsets[i];
    return white;
  }
};

}  // namespace causant::monitor
