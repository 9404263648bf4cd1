#include "causal/direction/learned/evidence.hpp"

#include <algorithm>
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
namespace {

// Each constant added inside a logarithm is the size below which a difference means nothing.
class Hypothesis {
 public:
  // `normal` is the same sample with normal margins.
  Hypothesis(const Sample& sample, const Sample& normal, const Context& context)
      : context_(context), waves_(sample.cause) {
    add_margin(sample.cause);
    add_dependence(sample.effect);
    numbers_.push_back(std::log(sample.size()));
    numbers_.push_back(std::asinh(30 * linear_model_loss(sample)));
    numbers_.push_back(std::log(1e-6 + regression_error(sample, 3)));
    const Spline spline(sample.cause, Spline::intervals_for(sample.size()));
    const bool is_exact = add_models(spline, sample);
    WarpedFit warped = fit_warped(spline, sample.effect, context);
    if (is_exact) std::ranges::fill(warped.noise, 0);
    add_noise(std::move(warped.noise), warped.log_loss);
    // Normal margins have the same entropy both ways.
    cause_entropy_ = 0;
    add_models(Spline(normal.cause, Spline::intervals_for(sample.size())), normal);
  }

  // The entropies matter by their small differences, which a network would be slow to find.
  void append(const Hypothesis& rival, std::vector<double>& evidence) const {
    evidence.insert(evidence.end(), numbers_.begin(), numbers_.end());
    for (std::size_t k = 0; k < entropies_.size(); ++k) {
      evidence.push_back(std::asinh(20 * (entropies_[k] - rival.entropies_[k])));
    }
  }

 private:
  void add_moments(std::span<const double> standardised) {
    numbers_.push_back(std::log1p(std::abs(moment(standardised, 3))));
    numbers_.push_back(std::log(1e-3 + moment(standardised, 4)));
  }

  void add_margin(std::span<const double> sorted) {
    const double n = sorted.size();
    double matches = 0;
    for_each_run(sorted, [&](std::size_t begin, std::size_t end) {
      matches += (end - begin) * (end - begin);
    });
    cause_entropy_ = entropy_of(sorted);
    numbers_.insert(numbers_.end(),
                    {cause_entropy_, spacing_entropy(spread_ties(sorted), 1 + sorted.size() / 8),
                     std::log(sorted.back() - sorted.front()),
                     std::log(distance_from_gaussian(sorted)), std::log(0.02 + matches / (n * n))});
    add_moments(sorted);
  }

  void add_dependence(std::span<const double> values) {
    const RankWaves::Dependence found = waves_.dependence(RankWaves(values));
    numbers_.insert(numbers_.end(), {std::log(0.5 + found.coarse), std::log(0.5 + found.fine)});
  }

  // The effect is the noise times a scale whose mean logarithm is `log_scale`.
  void add_noise(Array<double> noise, double log_scale) {
    if (is_rounding_error(noise)) std::ranges::fill(noise, 0);
    add_dependence(noise);
    const double log_size = log_scale + 0.5 * std::log(1e-6 + moment(noise, 2));
    standardise(noise);
    sort_values(noise);
    const double entropy = spacing_entropy(noise, std::max(1.0, std::sqrt(noise.size()) / 2));
    numbers_.insert(numbers_.end(), {log_size, entropy});
    add_moments(noise);
    entropies_.push_back(cause_entropy_ + log_size + entropy);
  }

  void add_curve(const SplineFit& mean) {
    double travel = 1e-6;
    for (std::size_t k = 1; k < mean.values.size(); ++k) {
      travel += std::abs(mean.values[k] - mean.values[k - 1]);
    }
    numbers_.insert(numbers_.end(), {std::abs(mean.values.back() - mean.values.front()) / travel,
                                     std::log(std::min(mean.penalty, 1e4))});
  }

  // The linear, additive and location-scale models, and the quantiles. True if the fit is exact.
  bool add_models(const Spline& spline, const Sample& sample) {
    constexpr double kDegrees = 5;
    const SplineFit mean = spline.smooth(sample.effect);
    Array<double> residuals = residuals_of(sample.effect, mean.values);
    const bool is_exact = is_rounding_error(residuals);
    add_curve(mean);
    add_noise(linear_residuals(sample), 0);
    add_noise(std::move(residuals), 0);
    LocationScaleFit scaled = fit_location_scale(spline, sample.effect, kDegrees, context_);
    const double log_scale = moment(scaled.log_scales, 1);
    shift_and_scale(scaled.log_scales, -log_scale, 1);
    if (is_exact) std::ranges::fill(scaled.noise, 0);
    add_noise(std::move(scaled.noise), log_scale);
    numbers_.insert(numbers_.end(),
                    {scaled.log_loss, std::log(0.03 + std::sqrt(moment(scaled.log_scales, 2))),
                     std::log(1e-3 + relative_quantile_loss(spline, sample, mean, 3, context_))});
    return is_exact;
  }

  const Context& context_;
  RankWaves waves_;
  double cause_entropy_ = 0;
  std::vector<double> numbers_;
  // For each model, the entropy of the cause plus that of the effect given the cause.
  std::vector<double> entropies_;
};

}  // namespace

std::vector<double> evidence_of(const Pair& pair, const Context& context) {
  const Pair normal = with_normal_margins(pair);
  const Hypothesis forward(pair.forward, normal.forward, context);
  const Hypothesis backward(pair.backward, normal.backward, context);
  std::vector<double> evidence;
  forward.append(backward, evidence);
  backward.append(forward, evidence);
  return evidence;
}

}  // namespace causant::direction
