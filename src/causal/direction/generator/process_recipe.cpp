// The effect is a Gaussian process of the cause and the noise together, after Mooij et al. (2016).
#include "causal/direction/generator/curves.hpp"
#include "causal/direction/generator/recipe.hpp"

namespace causant::direction {
namespace {

Draws source(double gaussian_share, Dice& dice) {
  return dice.chance(gaussian_share) ? dice.gaussian() : dice.warped(dice.between(0.5, 1.3));
}

Draws process_cause(const Settings& /*settings*/, Dice& dice) {
  const Draws base = source(0.3, dice);
  return dice.chance(0.3) ? base : gaussian_process({{base, dice.log_between(1, 8)}}, dice);
}

Draws process_effect(const Draws& cause, const Settings& /*settings*/, Dice& dice) {
  const Draws noise = source(0.3, dice);
  const double length = dice.log_between(0.8, 8);
  return gaussian_process({{cause, length}, {noise, length * dice.log_between(1, 50)}}, dice);
}

}  // namespace

Recipe process_recipe() {
  return {{"process", "A Gaussian process of the cause and the noise together.",
           flaw_options({"0.2", "0.8"})},
          process_cause,
          process_effect};
}

}  // namespace causant::direction
