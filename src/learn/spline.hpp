// Penalised cubic splines of one variable. A fit is one pass over the rows and a banded solve.
#pragma once

#include <array>
#include <span>

#include "base/array.hpp"

namespace causant {

struct SplineFit {
  Array<double> values;  // At each row.
  double penalty = 0;
};

// The penalty is on changes of slope, so a straight line is never shrunk. Empty weights are ones.
class Spline {
 public:
  // `sorted` is increasing and not constant. The knots lie midway between equal steps and equal
  // counts, so that neither a clump nor a long tail goes without.
  Spline(std::span<const double> sorted, std::size_t intervals);

  // With the penalty that maximises the restricted likelihood.
  SplineFit smooth(std::span<const double> targets, std::span<const double> weights = {}) const;
  SplineFit fit(std::span<const double> targets, std::span<const double> weights,
                double penalty) const;

  // Enough for a smooth curve through so many rows.
  static std::size_t intervals_for(std::size_t rows);

 private:
  // Entry [j][k] is that of row j + k and column j of a symmetric matrix.
  using Band = std::vector<std::array<double, 4>>;
  struct Sums {
    Band gram;
    std::vector<double> cross;
    double squares = 0;
    double weight = 0;
  };
  struct Solution {
    std::vector<double> coefficients;
    double deviance = 0;  // -2 log of the restricted likelihood, less a constant.
  };

  Sums sums_of(std::span<const double> targets, std::span<const double> weights) const;
  Solution solve(const Sums& sums, double penalty) const;
  Array<double> values_of(std::span<const double> coefficients) const;

  Array<std::array<double, 4>> basis_;  // Each row's four B-splines.
  std::vector<std::size_t> starts_;     // The first row of each interval, then the row count.
  Band roughness_;
};

}  // namespace causant
