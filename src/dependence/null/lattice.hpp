// When a statistic takes too few values for any continuous null.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace causant {

// Whether there are at most three distinct values.
inline bool has_few_values(std::span<const double> values) {
  std::vector<double> seen;
  for (const double value : values) {
    if (std::ranges::find(seen, value) != seen.end()) continue;
    if (seen.size() == 3) return false;
    seen.push_back(value);
  }
  return true;
}

inline bool is_too_discrete(double rows, bool both_have_few_values) {
  return rows < (both_have_few_values ? 100 : 20);
}

}  // namespace causant
