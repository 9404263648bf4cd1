// Student's distribution on batches, for any real degrees of freedom ν from 0.5.
//
// With w = √(ν log(1 + x²/ν)), the normal score z of x differs from w by a small smooth function.
// That function and its inverse are interpolated once for each ν, to about 1e-13.
#pragma once

#include "numeric/batch/quadrature.hpp"

namespace causant {

class StudentT {
 public:
  explicit StudentT(double degrees);

  double degrees() const { return degrees_; }
  Batch cdf(const Batch& x) const;
  // For 0 < p < 1. It saturates at 10¹⁵⁰, so that squares stay finite.
  Batch quantile(const Batch& p) const;
  Batch log_density(const Batch& x) const;

 private:
  double degrees_;
  double log_peak_;
  Interpolant to_normal_;
  Interpolant from_normal_;
};

}  // namespace causant
