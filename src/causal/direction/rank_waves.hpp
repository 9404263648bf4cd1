// A quick measure of dependence: HSIC under a kernel made of a few cosines of the ranks.
#pragma once

#include "numeric/distributions.hpp"
#include "numeric/matrix.hpp"

namespace causant::direction {

// cos(πku) for k = 1 to kWaves, centred, where u is a variable's uniform score.
class RankWaves {
 public:
  static constexpr std::size_t kWaves = 8;

  explicit RankWaves(std::span<const double> values);

  // n times the weighted mean of the squared covariances, which is near 1 under independence.
  struct Dependence {
    double coarse;  // The weight of wave k falls as 1 / k².
    double fine;    // As 1 / √k.
  };
  Dependence dependence(const RankWaves& other) const;
  // The asymptotic p-value of independence, from both weightings.
  double p_value(const RankWaves& other) const;

 private:
  Matrix waves_;
  std::vector<double> squares_;
};

}  // namespace causant::direction
