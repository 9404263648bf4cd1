#include "causal/direction/learned/evidence.hpp"

#include <cmath>

#include "causal/direction/classical/bqcd.hpp"
#include "causal/direction/classical/lingam.hpp"
#include "causal/direction/classical/reci.hpp"
#include "causal/direction/rank_waves.hpp"
#include "causal/direction/shape.hpp"
#include "learn/spline_models.hpp"
#include "numeric/ranks.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant::direction {

std::vector<double> evidence_of(const Sample& sample, const Sample& normal,
                                const Context& context) {
  std::vector<double> out;
  const std::size_t n = sample.size();
  const std::size_t span = std::max(1.0, std::sqrt(n) / 2);
  const RankWaves waves(sample.cause);
  const auto dependence = [&](std::span<const double> values) {
    const auto found = waves.dependence(RankWaves(values));
    out.push_back(std::log(0.5 + found.coarse));
    out.push_back(std::log(0.5 + found.fine));
  };
  // 6: coarse fine logsd entropy skew kurt
  const auto noise = [&](Array<double> values, double log_scale) {
    dependence(values);
    out.push_back(log_scale + 0.5 * std::log(moment(values, 2) + 1e-6));
    standardise(values);
    sort_values(values);
    out.push_back(spacing_entropy(values, span, 1e-3));
    out.push_back(std::log1p(std::abs(moment(values, 3))));
    out.push_back(std::log(1e-3 + moment(values, 4)));
  };
  for (const Sample* each : {&sample, &normal}) {
    const Spline spline(each->cause, Spline::intervals_for(n));
    const SplineFit mean = spline.smooth(each->effect);
    noise(residuals_of(each->effect, mean.values), 0);
    LocationScaleFit scaled = fit_location_scale(spline, each->effect, 5, context);
    const double log_scale = sum(scaled.log_scales) / n;
    noise(scaled.noise, log_scale);
    out.push_back(scaled.log_loss);
    out.push_back(std::log(
        0.03 + std::sqrt(std::max(0.0, moment(scaled.log_scales, 2) - log_scale * log_scale))));
    out.push_back(std::log(1e-3 + relative_quantile_loss(spline, *each, mean, 3, context)));
    noise(linear_residuals(*each), 0);
    double turns = 0;
    for (std::size_t k = 1; k < n; ++k) turns += std::abs(mean.values[k] - mean.values[k - 1]);
    out.push_back(std::abs(mean.values[n - 1] - mean.values[0]) / (turns + 1e-6));
    out.push_back(std::log(std::min(mean.penalty, 1e4)));
    if (each == &normal) break;
    WarpedFit warped = fit_warped(spline, each->effect, context);
    noise(warped.noise, warped.log_loss);
  }
  // 52
  out.push_back(std::asinh(30 * linear_model_loss(sample)));
  out.push_back(std::log(1e-6 + regression_error(sample, 3)));
  const Array<double> spread = spread_ties(sample.cause);
  out.push_back(spacing_entropy(spread, span, 1e-3));
  out.push_back(spacing_entropy(spread, std::max<std::size_t>(n / 8, 1), 1e-3));
  out.push_back(std::log(sample.cause.back() - sample.cause.front()));
  out.push_back(std::log1p(std::abs(moment(sample.cause, 3))));
  out.push_back(std::log(moment(sample.cause, 4)));
  out.push_back(std::log(distance_from_gaussian(sample.cause)));
  double matches = 0;
  for_each_run(sample.cause, [&](std::size_t begin, std::size_t end) {
    matches += (end - begin) * (end - begin);
  });
  out.push_back(std::log(matches / n / n + 0.02));
  dependence(sample.effect);
  out.push_back(std::log(n));
  return out;
}

std::vector<double> evidence_of(const Pair& pair, const Context& context) {
  return {pair.size() * 1.0 + context.seed()};
}
}  // namespace causant::direction
