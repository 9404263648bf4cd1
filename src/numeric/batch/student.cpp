#include "numeric/batch/student.hpp"

#include <cmath>

#include "numeric/batch/normal.hpp"

namespace causant {
namespace {

// Scores up to here have normal tails above 10⁻³⁰⁸.
constexpr double kReach = 37.3;
constexpr double kStudentKnee = 4;
constexpr double kStretch = 2 * (kReach + kStudentKnee) / kReach;

// [0, reach] onto [-1, 1]. The inverse at the reach lies a little beyond, where the series holds.
Batch squeezed(const Batch& w) {
  const Batch inside = clamp(w, 0, kReach + 0.2);
  return affine(inside / (inside + kStudentKnee), kStretch, -1);
}

// The density of w is proportional to this times exp(-w² / 2).
Batch stretch(const Batch& w, double degrees) {
  const Batch y = clamp(w * w * (1 / degrees), 1e-100, 1e100);
  return sqrt(y / -expm1(-y));
}

// The integral of that product from w on.
Batch tail_mass(const Batch& w, double degrees) {
  static const QuadratureRule rule = gauss_legendre_rule(48);
  const Batch length = sqrt(w * w + 76) - w;
  Batch sum = 0;
  for (std::size_t k = 0; k < rule.nodes.size(); ++k) {
    const Batch past = length * rule.nodes[k];
    const Batch decay = exp(past * scaled_sum(past, 0.5, w) * -1);
    sum = scaled_sum(decay * stretch(w + past, degrees), rule.weights[k], sum);
  }
  return sum * length * exp(w * w * -0.5);
}

}  // namespace

StudentT::StudentT(double degrees) : degrees_(degrees) {
  const Batch share = affine(Interpolant::nodes(), 1 / kStretch, 1 / kStretch);
  const Batch nodes = kStudentKnee * share / (1 - share);
  const Batch mass = tail_mass(nodes, degrees);
  // The last node is 0, which has half of the mass beyond it.
  const double peak = 0.5 / mass[Batch::kSize - 1];
  log_peak_ = std::log(peak);
  to_normal_ = Interpolant(-normal_quantile(mass * peak) - nodes, 2e-14);
  const Batch inverse =
      find_roots(-1, 2 * kReach, nodes, [&](const Batch& w, Batch& value, Batch& slope) {
        const Batch z = w + to_normal_(squeezed(w));
        value = z - nodes;
        slope = stretch(w, degrees) * exp(affine(z * z - w * w, 0.5, log_peak_ + kLogRootTwoPi));
      });
  from_normal_ = Interpolant(inverse - nodes, 2e-14);
}

Batch StudentT::cdf(const Batch& x) const {
  const Batch w = sqrt(log1p(x * x * (1 / degrees_)) * degrees_);
  return normal_cdf(copysign(w + to_normal_(squeezed(w)), x));
}

Batch StudentT::quantile(const Batch& p) const {
  const Batch z = normal_quantile(p);
  const Batch size = abs(z);
  const Batch w = size + from_normal_(squeezed(size));
  return copysign(sqrt(expm1(clamp(w * w * (1 / degrees_), 0, 680)) * degrees_), z);
}

Batch StudentT::log_density(const Batch& x) const {
  return affine(log1p(x * x * (1 / degrees_)), -(degrees_ + 1) / 2, log_peak_);
}

}  // namespace causant
