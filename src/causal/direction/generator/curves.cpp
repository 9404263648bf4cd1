#include "causal/direction/generator/curves.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "numeric/vector_math.hpp"

namespace causant::direction {
namespace {

// Not standardised: its variance is 1 over the draws.
Draws process_values(std::initializer_list<ProcessInput> inputs, Dice& dice) {
  constexpr int kCosines = 40;
  Draws total(inputs.begin()->values.size(), 0.0);
  Draws angles;
  for (int k = 0; k < kCosines; ++k) {
    angles.assign(total.size(), 0.0);
    for (const ProcessInput& input : inputs) {
      add_scaled(input.values, dice.normal() / (std::numbers::pi * input.length), angles);
    }
    const double phase = dice.between(0, 2);
    cosines_of_half_turns(angles, phase, dice.normal());
    add_scaled(angles, std::sqrt(2.0 / kCosines), total);
  }
  return total;
}

}  // namespace

Draws gaussian_process(std::initializer_list<ProcessInput> inputs, Dice& dice) {
  return standardised(process_values(inputs, dice));
}

Draws increasing_curve(const Draws& x, double length, double strength, Dice& dice) {
  constexpr std::size_t kNodes = 256;
  const auto [low, high] = std::ranges::minmax(x);
  const double step = (high - low + 1e-9) / (kNodes - 1);
  Draws nodes(kNodes + 1);
  for (std::size_t k = 0; k <= kNodes; ++k) nodes[k] = low + step * k;
  double total = 0;
  const Draws heights = mapped(process_values({{nodes, length}}, dice), [&](double log_slope) {
    return total += std::exp(strength * log_slope);
  });
  return standardised(mapped(x, [&, low = low](double value) {
    const double place = (value - low) / step;
    const auto node = static_cast<std::size_t>(place);
    return std::lerp(heights[node], heights[node + 1], place - node);
  }));
}

Draws monotone_curve(const Draws& x, Dice& dice) {
  const double side = dice.sign();
  const Draws input = mapped(x, [&](double value) { return side * value; });
  const double rise = dice.sign();
  const auto curve = [&](const auto& function) {
    return standardised(mapped(input, [&](double value) { return rise * function(value); }));
  };
  const double low = std::ranges::min(input);
  const double centre = 0.7 * dice.normal();
  const double rate = dice.log_between(0.5, 3);
  const double power = dice.log_between(0.3, 3);
  const double offset = dice.log_between(0.02, 1);
  switch (dice.pick({2, 2, 2, 1, 1, 2})) {
    case 0:
      return curve([](double value) { return value; });
    case 1:
      return curve([&](double value) { return std::tanh(rate * (value - centre)); });
    case 2:
      return curve([&](double value) { return std::pow(value - low + offset, power); });
    case 3:
      return curve([&](double value) { return std::log(value - low + offset); });
    case 4:
      return curve([&](double value) { return std::exp(-rate / 2 * (value - low)); });
    default:
      return increasing_curve(input, rate, dice.between(0.5, 1.5), dice);
  }
}

Draws polynomial_curve(const Draws& x, int knots, int degree, Dice& dice) {
  // On the polynomials that are orthonormal over the knots, the coefficients are Gaussian too.
  const auto [low, high] = std::ranges::minmax(x);
  const double step = (high - low + 2) / (knots - 1);
  const Draws place =
      mapped(x, [&, middle = (low + high) / 2](double value) { return (value - middle) / step; });
  const auto link = [&](double k) {
    return k * std::sqrt((knots * knots - k * k) / (4 * (4 * k * k - 1)));
  };
  Draws total(x.size(), 0.0);
  Draws before(x.size(), 0.0);
  Draws term(x.size(), 1.0);
  for (int k = 1; k <= degree; ++k) {
    Draws next = plus(times(place, term), k > 1 ? -link(k - 1) : 0, before);
    shift_and_scale(next, 0, 1 / link(k));
    add_scaled(next, dice.normal(), total);
    before = std::exchange(term, std::move(next));
  }
  return standardised(std::move(total));
}

Draws hermite_spline(const Draws& x, std::span<const double> heights) {
  const auto [low, high] = std::ranges::minmax(x);
  const std::size_t last = heights.size() - 1;
  const auto slope = [&](std::size_t k) {
    const std::size_t before = k - (k > 0);
    const std::size_t after = k + (k < last);
    return (heights[after] - heights[before]) / (after - before);
  };
  return mapped(x, [&, start = low - 1, width = high - low + 2](double value) {
    const double place = (value - start) / width * last;
    const auto k = static_cast<std::size_t>(place);
    const double t = place - k;
    return std::lerp(heights[k], heights[k + 1], t * t * (3 - 2 * t)) +
           t * (1 - t) * ((1 - t) * slope(k) - t * slope(k + 1));
  });
}

Draws spline_curve(const Draws& x, int knots, Dice& dice) {
  std::vector<double> heights(knots);
  for (double& height : heights) height = dice.normal();
  return standardised(hermite_spline(x, heights));
}

}  // namespace causant::direction
