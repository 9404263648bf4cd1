// Pairs like field data: a cause that was set, sampled or seasonal, a mostly monotone mechanism,
// and an effect that has other causes too and is often a positive quantity.
#include <cmath>

#include "causal/direction/generator/curves.hpp"
#include "causal/direction/generator/recipe.hpp"

namespace causant::direction {
namespace {

Draws natural_cause(const Settings& /*settings*/, Dice& dice) {
  switch (dice.pick({3, 1.5, 1.5, 1, 2, 1})) {
    case 0:
      return dice.mixture(dice.integer(2, 5), 2, 1, 1);
    case 1:
      return dice.uniform();
    case 2:
      return dice.discrete();
    case 3:
      return dice.cyclic();
    case 4:
      return dice.skewed();
    default:
      return dice.warped(0.7);
  }
}

Draws natural_effect(const Draws& cause, const Settings& settings, Dice& dice) {
  const Draws signal =
      dice.chance(0.75) ? monotone_curve(cause, dice) : polynomial_curve(cause, 5, 3, dice);
  Draws others = dice.gaussian();
  for (int count = dice.integer(0, 2); count > 0; --count) {
    const double weight = dice.between(0, 1.5);
    others = plus(std::move(others), weight, monotone_curve(natural_cause(settings, dice), dice));
  }
  const double unevenness = dice.chance(0.5) ? 0 : 0.8 * dice.normal();
  others = times(std::move(others),
                 mapped(signal, [&](double s) { return std::exp(unevenness * std::tanh(s)); }));
  Draws effect = standardised(plus(signal, dice.log_between(0.25, 3), standardised(others)));
  if (dice.chance(0.5)) return effect;
  const double skew = 0.4 * dice.normal();
  return standardised(mapped(
      effect, [&](double value) { return std::expm1(5 * skew * std::tanh(value / 5)) / skew; }));
}

}  // namespace

Recipe natural_recipe() {
  return {{"natural", "Like field data: clumpy causes, monotone mechanisms and other causes.",
           flaw_options({"0.3", "0.2", "0.3", "0.05"})},
          natural_cause,
          natural_effect};
}

}  // namespace causant::direction
