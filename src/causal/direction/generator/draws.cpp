#include "causal/direction/generator/draws.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "causal/direction/generator/curves.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant::direction {

Draws standardised(Draws values) {
  standardise(values);
  return values;
}

Draws plus(Draws left, double weight, const Draws& right) {
  add_scaled(right, weight, left);
  return left;
}

Draws times(Draws left, const Draws& right) {
  multiply_elements(left, right, left);
  return left;
}

double Dice::log_between(double low, double high) {
  return low * std::pow(high / low, random_.uniform());
}

std::size_t Dice::pick(std::span<const double> weights) {
  double rest = between(0, std::accumulate(weights.begin(), weights.end(), 0.0));
  std::size_t index = 0;
  while (index + 1 < weights.size() && (rest -= weights[index]) > 0) ++index;
  return index;
}

Draws Dice::gaussian() {
  return standardised(each([&] { return normal(); }));
}

Draws Dice::uniform() {
  return standardised(each([&] { return between(0, 1); }));
}

// Student's t, by Bailey's polar method.
Draws Dice::heavy_tailed() {
  const double degrees = log_between(2.5, 10);
  return standardised(each([&] {
    const double radius = std::sqrt(degrees * (std::pow(between(0, 1), -2 / degrees) - 1));
    return radius * std::cos(between(0, std::numbers::pi));
  }));
}

// Log-normal or Weibull, with the long tail on either side.
Draws Dice::skewed() {
  const double side = sign();
  const double skew = between(0.2, 1);
  if (chance(0.5)) return standardised(each([&] { return side * std::exp(skew * normal()); }));
  return standardised(each([&] { return side * std::pow(-std::log(between(0, 1)), 0.3 + skew); }));
}

Draws Dice::mixture(int components, double spread, double width, double least_width) {
  std::vector<double> weights;
  std::vector<double> means;
  std::vector<double> deviations;
  for (int k = 0; k < components; ++k) {
    weights.push_back(between(0, 1));
    means.push_back(spread * normal());
    deviations.push_back(std::abs(width * normal() + least_width));
  }
  return standardised(each([&] {
    const std::size_t k = pick(weights);
    return means[k] + deviations[k] * normal();
  }));
}

Draws Dice::warped(double strength) {
  const Draws base = gaussian();
  return increasing_curve(base, log_between(0.3, 1.2), strength, *this);
}

Draws Dice::discrete() {
  const int levels = std::lround(log_between(2, 30));
  const double unevenness = between(0, 1);
  const double fall = chance(0.5) ? 0 : between(0, 4) / levels;
  const double power = chance(0.7) ? 1 : between(1, 2.5);
  std::vector<double> weights(levels);
  for (int k = 0; k < levels; ++k) weights[k] = std::exp(unevenness * normal() - fall * k);
  return standardised(each([&] { return std::pow(pick(weights), power); }));
}

Draws Dice::cyclic() {
  const Draws wave = each([&] { return std::cos(between(0, std::numbers::pi)); });
  const double noise = between(0.05, 0.6);
  return standardised(plus(wave, noise, gaussian()));
}

}  // namespace causant::direction
