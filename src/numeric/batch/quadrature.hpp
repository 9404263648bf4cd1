// Quadrature rules, and interpolation by Chebyshev series.
#pragma once

#include <functional>
#include <vector>

#include "numeric/batch/batch.hpp"

namespace causant {

// On (0, 1).
struct QuadratureRule {
  std::vector<double> nodes;
  std::vector<double> weights;
};

QuadratureRule gauss_legendre_rule(std::size_t size);
// Its nodes crowd towards both ends, where the integrand may be singular or steep.
QuadratureRule tanh_sinh_rule(std::size_t size);

// Adaptive, to about 1e-11 for an integrand of order 1.
double integral(const std::function<Batch(const Batch&)>& integrand, double from, double to);

// A smooth function on [-1, 1], from its values at nodes().
class Interpolant {
 public:
  Interpolant() = default;
  // Terms below `tolerance` are left out.
  Interpolant(const Batch& values, double tolerance);
  // From 1 down to -1.
  static const Batch& nodes();

  Batch operator()(const Batch& x) const { return chebyshev_series(weights_, x); }

 private:
  std::vector<double> weights_;
};

}  // namespace causant
