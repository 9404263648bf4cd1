#include "causal/direction/classical/gaussianity.hpp"

#include <cmath>

#include "causal/direction/shape.hpp"
#include "learn/spline_models.hpp"
#include "numeric/ranks.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant::direction {
namespace {

double residual_distance(const Sample& sample) {
  const Spline spline(sample.cause, Spline::intervals_for(sample.size()));
  Array<double> residuals = residuals_of(sample.effect, spline.smooth(sample.effect).values);
  if (is_rounding_error(residuals)) return 0;
  standardise(residuals);
  sort_values(residuals);
  return distance_from_gaussian(residuals);
}

// With the cause given the effect's margin, which keeps an additive model additive: how much
// further from Gaussian the causal residuals are than the anticausal ones.
double gaussianization(const Sample& sample, const Sample& opposite) {
  Array<double> matched(sample.size());
  for_each_run(sample.cause, [&](std::size_t begin, std::size_t end) {
    const double mean = sum(std::span(opposite.cause).subspan(begin, end - begin)) / (end - begin);
    std::fill(matched.begin() + begin, matched.begin() + end, mean);
  });
  const Pair same_margins(matched, sample.effect);
  if (same_margins.has_constant()) return 0;
  return residual_distance(same_margins.forward) - residual_distance(same_margins.backward);
}

Finder gaussianity_finder(const Settings& /*settings*/) {
  return [](const Pair& pair, const Context& /*context*/) {
    const double forward = gaussianization(pair.forward, pair.backward);
    const double backward = gaussianization(pair.backward, pair.forward);
    // The distances of common noises from the Gaussian are a few hundredths.
    constexpr double kTypicalDistance = 0.05;
    return finding_of_losses(std::tanh((forward - backward) / kTypicalDistance), -forward,
                             -backward);
  };
}

}  // namespace

DirectionMethod gaussianity_method() {
  return {{"gaussianity", "The residuals are less Gaussian in the causal direction.", {}},
          gaussianity_finder};
}

}  // namespace causant::direction
