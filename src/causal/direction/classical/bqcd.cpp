#include "causal/direction/classical/bqcd.hpp"

#include "learn/spline_models.hpp"
#include "numeric/vector_math.hpp"

namespace causant::direction {
namespace {

struct Node {
  double level;
  double weight;
};

std::vector<Node> gauss_legendre(int count) {
  if (count == 1) return {{0.5, 1}};
  if (count == 3) return {{0.1127016654, 5 / 18.0}, {0.5, 8 / 18.0}, {0.8872983346, 5 / 18.0}};
  return {{0.0469100770, 0.1184634425},
          {0.2307653449, 0.2393143352},
          {0.5, 0.2844444444},
          {0.7692346551, 0.2393143352},
          {0.9530899230, 0.1184634425}};
}

Finder bqcd_finder(const Settings& settings) {
  const int levels = settings.text("levels").front() - '0';
  const bool is_normal = settings.text("margins") == "normal";
  return [=](const Pair& pair, const Context& context) {
    const auto loss = [&](const Sample& sample) {
      const Spline spline(sample.cause, Spline::intervals_for(sample.size()));
      const SplineFit mean = spline.smooth(sample.effect);
      if (is_rounding_error(residuals_of(sample.effect, mean.values))) return 0.0;
      return relative_quantile_loss(spline, sample, mean, levels, context);
    };
    const auto find = [&](const Pair& scaled) {
      return contrast_of_losses(loss(scaled.forward), loss(scaled.backward));
    };
    if (!is_normal) return find(pair);
    const Pair normal = with_normal_margins(pair);
    const auto is_exact = [](const Sample& sample) {
      return is_rounding_error(linear_residuals(sample));
    };
    return find(is_exact(normal.forward) && is_exact(normal.backward) ? pair : normal);
  };
}

}  // namespace

double relative_quantile_loss(const Spline& spline, const Sample& sample, const SplineFit& mean,
                              int levels, const Context& context) {
  double total = 0;
  for (const auto [level, weight] : gauss_legendre(levels)) {
    const Array<double> fitted = fit_quantile(spline, sample.effect, mean, level, context);
    Array<double> centred = sample.effect;
    shift_and_scale(centred, -quantile_of(sample.effect, level), 1);
    total += weight * quantile_loss(residuals_of(sample.effect, fitted), level) /
             quantile_loss(centred, level);
  }
  return total;
}

DirectionMethod bqcd_method() {
  return {{"bqcd",
           "Quantile scoring: the cause predicts the effect's quantiles better than the reverse.",
           {choice_option("levels", {"3", "1", "5"}, "How many quantiles are scored."),
            choice_option("margins", {"normal", "standard"},
                          "Take the normal scores of each variable's ranks, or only standardise "
                          "it. Ranks that fix each other say nothing, and then it standardises.")}},
          bqcd_finder};
}

}  // namespace causant::direction
