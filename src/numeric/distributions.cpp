#include "numeric/distributions.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <numbers>

namespace causant {
namespace {

namespace policies = boost::math::policies;
constexpr policies::policy<policies::promote_double<false>,
                           policies::overflow_error<policies::ignore_error>>
    kPolicy;

// Below this a tail is taken from its series, in logarithms.
constexpr double kNearUnderflow = 1e-280;

// 1 + ratio(1) + ratio(1) ratio(2) + ..., for as long as the terms shrink and matter.
template <class Ratio>
double series(const Ratio& ratio) {
  double total = 1;
  double term = 1;
  for (int k = 1; std::abs(term) > 1e-17 * total && std::abs(ratio(k)) < 1; ++k) {
    term *= ratio(k);
    total += term;
  }
  return total;
}

}  // namespace

Tail Tail::from_p(double p) {
  p = std::clamp(p, 0.0, 1.0);
  return {p, std::log(p)};
}

Tail Tail::from_log(double log_p) {
  log_p = std::min(log_p, 0.0);
  return {std::exp(log_p), log_p};
}

double normal_quantile(double probability) {
  return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * probability, kPolicy);
}

Tail normal_tail(double z) {
  const double p = 0.5 * std::erfc(z / std::numbers::sqrt2);
  if (p > kNearUnderflow) return Tail::from_p(p);
  const double mills = series([&](int k) { return (1 - 2 * k) / (z * z); });
  return Tail::from_log(-0.5 * (z * z + std::log(2 * std::numbers::pi)) + std::log(mills / z));
}

Tail two_sided_normal_tail(double z) {
  const Tail half = normal_tail(std::abs(z));
  return {std::min(2 * half.p, 1.0), std::min(half.log_p + std::numbers::ln2, 0.0)};
}

Tail chi_square_tail(double x, double degrees) {
  if (x <= 0 || degrees <= 0) return {};
  if (std::isinf(x)) return Tail::from_p(0);
  const double a = degrees / 2;
  const double half = x / 2;
  const double p = boost::math::gamma_q(a, half, kPolicy);
  if (p > kNearUnderflow) return Tail::from_p(p);
  return Tail::from_log((a - 1) * std::log(half) - half - boost::math::lgamma(a, kPolicy) +
                        std::log(series([&](int k) { return (a - k) / half; })));
}

Tail beta_tail(double x, double a, double b) {
  if (x <= 0) return {};
  if (x >= 1) return Tail::from_p(0);
  const double p = boost::math::ibetac(a, b, x, kPolicy);
  if (p > kNearUnderflow) return Tail::from_p(p);
  // I_y(b, a) = y^b x^a ₂F₁(a + b, 1; b + 1; y) / (b B(a, b)), with y = 1 - x.
  const double log_beta = boost::math::lgamma(a, kPolicy) + boost::math::lgamma(b, kPolicy) -
                          boost::math::lgamma(a + b, kPolicy);
  const double rest = series([&](int k) { return (a + b + k - 1) / (b + k) * (1 - x); });
  return Tail::from_log(b * std::log1p(-x) + a * std::log(x) - log_beta + std::log(rest / b));
}

}  // namespace causant
