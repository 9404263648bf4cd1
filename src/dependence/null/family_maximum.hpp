// Family-wise control by the largest statistic under each permutation (Westfall and Young).
#pragma once

#include <mutex>
#include <span>
#include <vector>

namespace causant {

class FamilyMaximum {
 public:
  // Adds one test, from any thread. Returns its score on the scale that all tests share: standard
  // deviations from the mean of that score and its permuted ones.
  double add(double score, std::span<const double> permuted, double rounding);

  // Once all tests are in: the share of permutations in which some test reached this.
  double adjusted_p_value(double standardised) const;

 private:
  std::mutex mutex_;
  std::vector<double> largest_;
};

}  // namespace causant
