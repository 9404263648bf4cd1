// Stationary series that can be told from their reversals: autoregressions, linear or not, with
// moving averages and shocks that are not Gaussian.
#include <array>
#include <cmath>

#include "causal/direction/generator/recipe.hpp"

namespace causant::direction {
namespace {

constexpr std::size_t kBurnIn = 100;

Draws shocks_of(Dice& dice) {
  switch (dice.pick({1, 2, 2, 1})) {
    case 0:
      return dice.uniform();
    case 1:
      return dice.heavy_tailed();
    case 2:
      return dice.skewed();
    default:
      return dice.mixture(dice.integer(2, 3), 2, 1, 1);
  }
}

Draws series_of(const Settings& /*settings*/, Dice& dice) {
  const Draws shocks = shocks_of(dice);
  // Partial autocorrelations inside (-1, 1) make it stationary.
  const double first = dice.between(0.3, 0.97) * (dice.chance(0.85) ? 1 : -1);
  const double second = dice.chance(0.5) ? 0 : dice.between(-0.7, 0.4);
  const double averaged = dice.chance(0.7) ? 0 : dice.between(-0.3, 0.7);
  const double bend = dice.chance(0.7) ? 0 : dice.normal();
  const double phase = dice.normal();
  Draws series(shocks.size());
  std::array<double, 2> past{};
  double last_shock = 0;
  // The burn-in takes shocks at random, so that it echoes no stretch of the series.
  for (std::size_t step = 0; step < kBurnIn + series.size(); ++step) {
    const double shock =
        shocks[step < kBurnIn ? dice.integer(0, shocks.size() - 1) : step - kBurnIn];
    const double value = first * (1 - second) * past[0] + second * past[1] +
                         bend * std::sin(past[0] + phase) + shock + averaged * last_shock;
    past = {value, past[0]};
    last_shock = shock;
    if (step >= kBurnIn) series[step - kBurnIn] = value;
  }
  return standardised(std::move(series));
}

}  // namespace

Recipe series_recipe() {
  return {{"series", "A stationary series: each value, and the one that follows it.", {}},
          series_of,
          nullptr};
}

}  // namespace causant::direction
