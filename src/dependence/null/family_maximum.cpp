#include "dependence/null/family_maximum.hpp"

#include <algorithm>

#include "dependence/null/permutation.hpp"
#include "numeric/scaling.hpp"

namespace causant {

double FamilyMaximum::add(double score, std::span<const double> permuted, double rounding) {
  std::vector<double> all(permuted.begin(), permuted.end());
  all.push_back(score);
  const auto [least, most] = std::ranges::minmax(all);
  if (reaches(least, most, rounding)) return -HUGE_VAL;  // No pairing changes it.
  standardise(all);
  const std::lock_guard lock(mutex_);
  largest_.resize(permuted.size(), -HUGE_VAL);
  for (std::size_t k = 0; k < permuted.size(); ++k) largest_[k] = std::max(largest_[k], all[k]);
  return all.back();
}

double FamilyMaximum::adjusted_p_value(double standardised) const {
  const auto reached = std::ranges::count_if(
      largest_, [&](double largest) { return reaches(largest, standardised); });
  return (reached + 1.0) / (largest_.size() + 1);
}

}  // namespace causant
