// The recipes of Lopez-Paz (2016), sections 7.4.1 and 7.6.1.
#include <cmath>

#include "causal/direction/generator/curves.hpp"
#include "causal/direction/generator/recipe.hpp"

namespace causant::direction {
namespace {

Draws with_noise(Draws signal, double deviation, Dice& dice) {
  return standardised(plus(std::move(signal), deviation, dice.gaussian()));
}

Draws rcc_cause(const Settings& /*settings*/, Dice& dice) { return dice.mixture(3, 2, 2, 1); }

// The author's smoothing spline on five knots is nearly always this one cubic.
Draws rcc_effect(const Draws& cause, const Settings& /*settings*/, Dice& dice) {
  const double noise = dice.between(0, 2);
  return with_noise(polynomial_curve(cause, 5, 3, dice), noise, dice);
}

Draws printed_cause(const Settings& /*settings*/, Dice& dice) {
  const int components = dice.integer(1, 9);
  const double spread = dice.between(0, 10);
  return dice.mixture(components, spread, dice.between(1, 10), 0);
}

Draws printed_effect(const Draws& cause, const Settings& /*settings*/, Dice& dice) {
  const double variance = dice.between(0, 10);
  return with_noise(spline_curve(cause, dice.integer(4, 9), dice), std::sqrt(variance), dice);
}

Draws ncc_cause(const Settings& /*settings*/, Dice& dice) {
  const int components = dice.integer(1, 5);
  const double spread = dice.between(0, 5);
  return dice.mixture(components, spread, dice.between(0, 5), 0);
}

Draws ncc_effect(const Draws& cause, const Settings& /*settings*/, Dice& dice) {
  const int knots = dice.integer(4, 5);
  const double variance = dice.between(0, 5);
  std::vector<double> spreads(knots);
  for (double& spread : spreads) spread = dice.between(0, 5);
  const Draws noise = times(hermite_spline(cause, spreads), dice.gaussian());
  return standardised(plus(spline_curve(cause, knots, dice), std::sqrt(variance), noise));
}

}  // namespace

Recipe rcc_recipe() {
  return {{"rcc", "As the code of RCC's author: three Gaussians, a cubic and additive noise.",
           flaw_options({})},
          rcc_cause,
          rcc_effect};
}

Recipe rcc_printed_recipe() {
  return {{"rcc_printed", "As the thesis prints it: a mixture, a spline and additive noise.",
           flaw_options({})},
          printed_cause,
          printed_effect};
}

Recipe ncc_recipe() {
  return {{"ncc", "The thesis's recipe for NCC: a mixture, a spline and location-scale noise.",
           flaw_options({})},
          ncc_cause,
          ncc_effect};
}

}  // namespace causant::direction
