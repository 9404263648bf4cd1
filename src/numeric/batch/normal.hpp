// The standard normal distribution on batches, to rounding in both tails.
#pragma once

#include "numeric/batch/batch.hpp"

namespace causant {

inline constexpr double kLogRootTwoPi = 0.91893853320467274178;

Batch normal_cdf(const Batch& z);
Batch normal_log_cdf(const Batch& z);
// For 0 < p < 1.
Batch normal_quantile(const Batch& p);

}  // namespace causant
