#include "numeric/batch/normal.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include "numeric/batch/quadrature.hpp"

namespace causant {
namespace {

constexpr double kKnee = 4;

// (x + knee) Φ(-x) exp(x² / 2), which is smooth in t = (x - knee) / (x + knee) up to x = ∞.
double scaled_tail(long double t) {
  const long double at_infinity = std::exp(-kLogRootTwoPi);
  if (t >= 1) return static_cast<double>(at_infinity);
  const long double x = kKnee * (1 + t) / (1 - t);
  if (x < 12) {
    const long double tail = std::erfc(x / std::numbers::sqrt2_v<long double>) / 2;
    return static_cast<double>((x + kKnee) * tail * std::exp(x * x / 2));
  }
  long double fraction = x;
  for (int k = 40; k > 0; --k) fraction = x + k / fraction;
  return static_cast<double>((x + kKnee) * at_infinity / fraction);
}

// Φ(-|z|) exp(z² / 2)
Batch tail_factor(const Batch& z) {
  static const Interpolant scaled = [] {
    Batch values = Interpolant::nodes();
    for (double& value : values.lanes) value = scaled_tail(value);
    return Interpolant(values, 1e-15);
  }();
  const Batch inverse = Batch(1) / (abs(z) + kKnee);
  return scaled(affine(inverse, -2 * kKnee, 1)) * inverse;
}

struct Rational {
  std::array<double, 8> numerator, denominator;
  Batch operator()(const Batch& x) const {
    return power_series(numerator, x) / power_series(denominator, x);
  }
};

// Wichura's approximations (Algorithm AS 241, 1988).
constexpr Rational kCentre = {
    {3.3871328727963666080, 133.14166789178437745, 1971.5909503065514427, 13731.693765509461125,
     45921.953931549871457, 67265.770927008700853, 33430.575583588128105, 2509.0809287301226727},
    {1, 42.313330701600911252, 687.18700749205790830, 5394.1960214247511077, 21213.794301586595867,
     39307.895800092710610, 28729.085735721942674, 5226.4952788528545610}};
constexpr Rational kTail = {
    {1.42343711074968357734, 4.63033784615654529590, 5.76949722146069140550, 3.64784832476320460504,
     1.27045825245236838258, 0.241780725177450611770, 0.0227238449892691845833,
     7.74545014278341407640e-4},
    {1, 2.05319162663775882187, 1.67638483018380384940, 0.689767334985100004550,
     0.148103976427480074590, 0.0151986665636164571966, 5.47593808499534494600e-4,
     1.05075007164441684324e-9}};
constexpr Rational kFarTail = {
    {6.65790464350110377720, 5.46378491116411436990, 1.78482653991729133580,
     0.296560571828504891230, 0.0265321895265761230930, 0.00124266094738807843860,
     2.71155556874348757815e-5, 2.01033439929228813265e-7},
    {1, 0.599832206555887937690, 0.136929880922735805310, 0.0148753612908506148525,
     7.86869131145613259100e-4, 1.84631831751005468180e-5, 1.42151175831644588870e-7,
     2.04426310338993978564e-15}};

}  // namespace

Batch normal_cdf(const Batch& z) {
  const Batch tail = tail_factor(z) * exp(z * z * -0.5);
  return if_below(z, 0, tail, 1 - tail);
}

Batch normal_log_cdf(const Batch& z) {
  const Batch log_tail = scaled_sum(z * z, -0.5, log(tail_factor(z)));
  return if_below(z, 0, log_tail, log1m_exp(log_tail));
}

Batch normal_quantile(const Batch& p) {
  const Batch centred = p - 0.5;
  const Batch room = 0.180625 - centred * centred;
  const Batch depth = sqrt(-log(min(p, 1 - p)));
  Batch tail = kTail(depth - 1.6);
  if (const Batch far = 5 - depth; any_below(far, 0)) tail = if_below(far, 0, kFarTail(-far), tail);
  return if_below(room, 0, copysign(tail, centred), centred * kCentre(room));
}

}  // namespace causant
