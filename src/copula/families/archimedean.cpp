#include "copula/families/archimedean.hpp"

#include "numeric/batch/quadrature.hpp"

namespace causant::copula {

void Archimedean::compute(const Batch& u, const Batch& v, const Wanted& wanted) const {
  const Forward first = forward(u);
  const Forward second = forward(v);
  const Batch log_s = log_sum_exp(first.log_value, second.log_value);
  if (wanted.cdf) *wanted.cdf = level(log_s);
  if (!wanted.log_density && !wanted.h1 && !wanted.h2) return;
  const Backward sum = backward(log_s);
  const Batch log_h1 = sum.log_slope + first.log_slope;
  if (wanted.log_density) *wanted.log_density = log_h1 + second.log_slope + log(sum.bend) - log_s;
  if (wanted.h1) *wanted.h1 = exp(log_h1);
  if (wanted.h2) *wanted.h2 = exp(sum.log_slope + second.log_slope);
}

// Solves ψ'(s) = p ψ'(φ(u)) for the rise of log s above log φ(u).
Batch Archimedean::solve(Given /*side*/, const Batch& given, const Batch& p) const {
  const Batch base = forward(given).log_value;
  const Backward at_base = backward(base);
  const Batch log_p = log(p);
  const Batch target = at_base.log_slope + log_p;
  const Batch most = log_sum_exp(base, forward(kSmallest).log_value) - base;
  // The start is exact for independence.
  const Batch rise = find_roots(0, most, log1p(-log_p / at_base.bend),
                                [&](const Batch& x, Batch& value, Batch& slope) {
                                  const Backward sum = backward(base + x);
                                  value = target - sum.log_slope;
                                  slope = sum.bend;
                                });
  return level(base + rise + log1m_exp(-clamp(rise, 1e-300, INFINITY)));
}

double Archimedean::tau() const {
  const auto ratio = [&](const Batch& u) {
    const Forward at = forward(interior(u));
    return exp(at.log_value - at.log_slope);
  };
  return 1 - 4 * integral(ratio, 0, 1);
}

}  // namespace causant::copula
