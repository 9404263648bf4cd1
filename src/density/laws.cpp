#include "density/laws.hpp"

#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <numbers>
#include <utility>

#include "numeric/distributions.hpp"

namespace causant::density {
namespace {

namespace math = boost::math;
namespace policies = math::policies;
using Values = Law::Values;
using std::numbers::pi;

constexpr policies::policy<
    policies::promote_double<false>, policies::overflow_error<policies::ignore_error>,
    policies::domain_error<policies::ignore_error>, policies::pole_error<policies::ignore_error>,
    policies::evaluation_error<policies::ignore_error>>
    kPolicy;

double log_gamma(double x) { return math::lgamma(x, kPolicy); }
double log_beta(double a, double b) { return log_gamma(a) + log_gamma(b) - log_gamma(a + b); }
double gamma_share(double a, double x, bool is_upper) {
  return is_upper ? math::gamma_q(a, x, kPolicy) : math::gamma_p(a, x, kPolicy);
}
double beta_share(double a, double b, double x, bool is_upper) {
  return is_upper ? math::ibetac(a, b, x, kPolicy) : math::ibeta(a, b, x, kPolicy);
}
// From the cumulative hazard -log P(X > x).
double of_hazard(double hazard, bool is_upper) {
  return is_upper ? std::exp(-hazard) : -std::expm1(-hazard);
}
double standard(double x, const Values& at) { return (x - at[0]) / at[1]; }

double normal_log_density(double x, const Values& at) {
  return -std::pow(standard(x, at), 2) / 2 - std::log(at[1] * std::sqrt(2 * pi));
}
double normal_share(double x, const Values& at, bool is_upper) {
  return std::erfc(standard(x, at) * (is_upper ? 1 : -1) / std::numbers::sqrt2) / 2;
}

double student_share(double x, const Values& at, bool is_upper) {
  const double t = standard(x, at);
  const double beyond = beta_share(0.5, at[2] / 2, t * t / (at[2] + t * t), true) / 2;
  const double far =
      t * t > at[2] ? beta_share(at[2] / 2, 0.5, at[2] / (at[2] + t * t), false) / 2 : beyond;
  return (t > 0) == is_upper ? far : 1 - far;
}
double student_quantile(double p, const Values& at) {
  double rest = 0;
  const double x = math::ibeta_inv(at[2] / 2, 0.5, 2 * std::min(p, 1 - p), &rest, kPolicy);
  return at[0] + at[1] * std::copysign(std::sqrt(at[2] * rest / x), p - 0.5);
}

double poisson_share(double x, const Values& at, bool is_upper) {
  return gamma_share(std::floor(x) + 1, at[0], !is_upper);
}
double negative_binomial_share(double x, const Values& at, bool is_upper) {
  return beta_share(at[1], std::floor(x) + 1, at[1] / (at[0] + at[1]), is_upper);
}
template <double (*kShare)(double, const Values&, bool)>
double count_quantile(double p, const Values& at) {
  double low = -1;
  double high = std::ceil(at[0]);
  while (high < 0x1p51 && kShare(high, at, false) < p) low = std::exchange(high, 2 * high);
  while (high - low > 1 && high < 0x1p53) {
    const double middle = std::floor((low + high) / 2);
    (kShare(middle, at, false) < p ? low : high) = middle;
  }
  return high;
}

// Of the generalised Pareto distribution, with scale and shape.
double excess_hazard(double x, const Values& at) {
  return at[1] == 0 ? x / at[0] : std::log1p(std::max(-1.0, at[1] * x / at[0])) / at[1];
}

}  // namespace

const std::vector<Law>& laws() {
  using enum Move;
  static const std::vector<Law> table = {
      {"normal",
       {"mean", "deviation"},
       {by_spread, by_factor},
       Support::line,
       [](const Summary& s) {
         return Values{s.mean, s.deviation};
       },
       normal_log_density,
       normal_share,
       [](double p, const Values& at) { return at[0] + at[1] * normal_quantile(p); }},
      {"student",
       {"location", "scale", "nu"},
       {by_spread, by_factor, by_factor},
       Support::line,
       [](const Summary& s) {
         return Values{s.median, s.spread, 5};
       },
       [](double x, const Values& at) {
         return -(at[2] + 1) / 2 * std::log1p(std::pow(standard(x, at), 2) / at[2]) -
                std::log(at[1] * std::sqrt(at[2] * pi) *
                         math::tgamma_delta_ratio(at[2] / 2, 0.5, kPolicy));
       },
       student_share,
       student_quantile},
      {"logistic",
       {"location", "scale"},
       {by_spread, by_factor},
       Support::line,
       [](const Summary& s) {
         return Values{s.median, s.deviation / 2};
       },
       [](double x, const Values& at) {
         const double z = -std::abs(standard(x, at));
         return z - 2 * std::log1p(std::exp(z)) - std::log(at[1]);
       },
       [](double x, const Values& at, bool is_upper) {
         return 1 / (1 + std::exp(standard(x, at) * (is_upper ? 1 : -1)));
       },
       [](double p, const Values& at) { return at[0] + at[1] * std::log(p / (1 - p)); }},
      {"gumbel",
       {"location", "scale"},
       {by_spread, by_factor},
       Support::line,
       [](const Summary& s) {
         return Values{s.mean - 0.45 * s.deviation, 0.78 * s.deviation};
       },
       [](double x, const Values& at) {
         return -standard(x, at) - std::exp(-standard(x, at)) - std::log(at[1]);
       },
       [](double x, const Values& at, bool is_upper) {
         return of_hazard(std::exp(-standard(x, at)), !is_upper);
       },
       [](double p, const Values& at) { return at[0] - at[1] * std::log(-std::log(p)); }},
      {"lognormal",
       {"log_mean", "log_deviation"},
       {by_unit, by_factor},
       Support::positive,
       [](const Summary& s) {
         return Values{s.log_mean, s.log_deviation};
       },
       [](double x, const Values& at) { return normal_log_density(std::log(x), at) - std::log(x); },
       [](double x, const Values& at, bool is_upper) {
         return normal_share(std::log(x), at, is_upper);
       },
       [](double p, const Values& at) { return std::exp(at[0] + at[1] * normal_quantile(p)); }},
      {"exponential",
       {"mean"},
       {by_factor},
       Support::from_zero,
       [](const Summary& s) { return Values{s.mean}; },
       [](double x, const Values& at) { return -x / at[0] - std::log(at[0]); },
       [](double x, const Values& at, bool is_upper) { return of_hazard(x / at[0], is_upper); },
       [](double p, const Values& at) { return -at[0] * std::log1p(-p); }},
      {"gamma",
       {"mean", "shape"},
       {by_factor, by_factor},
       Support::positive,
       [](const Summary& s) {
         return Values{s.mean, std::pow(s.mean / s.deviation, 2)};
       },
       [](double x, const Values& at) {
         const double y = x / at[0] * at[1];
         return at[1] * std::log(y) - y - log_gamma(at[1]) - std::log(x);
       },
       [](double x, const Values& at, bool is_upper) {
         return gamma_share(at[1], x / at[0] * at[1], is_upper);
       },
       [](double p, const Values& at) {
         return math::gamma_p_inv(at[1], p, kPolicy) * at[0] / at[1];
       }},
      {"weibull",
       {"scale", "shape"},
       {by_factor, by_factor},
       Support::positive,
       [](const Summary& s) {
         return Values{std::exp(s.log_mean + 0.45 * s.log_deviation), 1.28 / s.log_deviation};
       },
       [](double x, const Values& at) {
         const double log_hazard = at[1] * std::log(x / at[0]);
         return log_hazard - std::exp(log_hazard) + std::log(at[1] / x);
       },
       [](double x, const Values& at, bool is_upper) {
         return of_hazard(std::pow(x / at[0], at[1]), is_upper);
       },
       [](double p, const Values& at) { return at[0] * std::pow(-std::log1p(-p), 1 / at[1]); }},
      {"pareto",
       {"minimum", "shape"},
       {fixed, by_factor},
       Support::positive,
       [](const Summary& s) {
         return Values{s.least, 1 / (s.log_mean - std::log(s.least))};
       },
       [](double x, const Values& at) {
         return x < at[0] ? -HUGE_VAL : std::log(at[1] / x) - at[1] * std::log(x / at[0]);
       },
       [](double x, const Values& at, bool is_upper) {
         return of_hazard(at[1] * std::max(0.0, std::log(x / at[0])), is_upper);
       },
       [](double p, const Values& at) { return at[0] * std::pow(1 - p, -1 / at[1]); }},
      {"lomax",
       {"scale", "shape"},
       {by_factor, by_factor},
       Support::from_zero,
       [](const Summary& s) {
         return Values{2.4 * (s.median > 0 ? s.median : s.mean), 2};
       },
       [](double x, const Values& at) {
         return std::log(at[1] / at[0]) - (at[1] + 1) * std::log1p(x / at[0]);
       },
       [](double x, const Values& at, bool is_upper) {
         return of_hazard(at[1] * std::log1p(x / at[0]), is_upper);
       },
       [](double p, const Values& at) { return at[0] * std::expm1(-std::log1p(-p) / at[1]); }},
      {"beta",
       {"alpha", "beta"},
       {by_factor, by_factor},
       Support::unit,
       [](const Summary& s) {
         const double size = std::max(0.1, s.mean * (1 - s.mean) / (s.deviation * s.deviation) - 1);
         return Values{s.mean * size, (1 - s.mean) * size};
       },
       [](double x, const Values& at) {
         return (at[0] - 1) * std::log(x) + (at[1] - 1) * std::log1p(-x) - log_beta(at[0], at[1]);
       },
       [](double x, const Values& at, bool is_upper) {
         return beta_share(at[0], at[1], x, is_upper);
       },
       [](double p, const Values& at) {
         return math::ibeta_inv(at[0], at[1], p, static_cast<double*>(nullptr), kPolicy);
       }},
      {"poisson",
       {"mean"},
       {by_factor},
       Support::counts,
       [](const Summary& s) { return Values{s.mean}; },
       [](double x, const Values& at) { return x * std::log(at[0]) - at[0] - log_gamma(x + 1); },
       poisson_share,
       count_quantile<poisson_share>},
      {"negative_binomial",
       {"mean", "size"},
       {by_factor, by_factor},
       Support::counts,
       [](const Summary& s) {
         return Values{
             s.mean, s.mean * s.mean / std::max(s.deviation * s.deviation - s.mean, 0.1 * s.mean)};
       },
       [](double x, const Values& at) {
         return -log_beta(at[1], x + 1) - std::log(at[1] + x) - at[1] * std::log1p(at[0] / at[1]) -
                x * std::log1p(at[1] / at[0]);
       },
       negative_binomial_share,
       count_quantile<negative_binomial_share>},
      {"generalised_pareto",
       {"scale", "shape"},
       {by_factor, by_unit},
       Support::excess,
       [](const Summary& s) {
         return Values{s.median / 0.72, 0.1};
       },
       [](double x, const Values& at) {
         return -(1 + at[1]) * excess_hazard(x, at) - std::log(at[0]);
       },
       [](double x, const Values& at, bool is_upper) {
         return of_hazard(excess_hazard(x, at), is_upper);
       },
       [](double p, const Values& at) {
         const double hazard = -std::log1p(-p);
         return at[0] * (at[1] == 0 ? hazard : std::expm1(at[1] * hazard) / at[1]);
       }},
  };
  return table;
}

}  // namespace causant::density
