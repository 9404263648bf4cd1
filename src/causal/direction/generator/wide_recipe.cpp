// Every combination of a kind of cause, a kind of mechanism and a way for noise to enter.
#include <algorithm>
#include <cmath>

#include "causal/direction/generator/curves.hpp"
#include "causal/direction/generator/recipe.hpp"

namespace causant::direction {
namespace {

struct Share {
  const char* name;
  double weight;
};

constexpr Share kCauses[] = {{"gaussian", 3}, {"uniform", 2}, {"clumpy", 3},  {"skewed", 1},
                             {"warped", 1},   {"heavy", 0.5}, {"discrete", 1}};
constexpr Share kMechanisms[] = {{"process", 3}, {"spline", 1}, {"monotone", 4}, {"linear", 1}};
constexpr Share kNoises[] = {
    {"additive", 4}, {"location_scale", 3}, {"multiplicative", 1.5}, {"post_nonlinear", 1.5}};

OptionSpec share_option(const char* key, std::span<const Share> shares, const char* meaning) {
  std::vector<std::string> choices{"any"};
  for (const Share& share : shares) choices.emplace_back(share.name);
  return choice_option(key, std::move(choices), meaning);
}

std::string_view chosen(std::string_view wanted, std::span<const Share> shares, Dice& dice) {
  std::vector<double> weights;
  for (const Share& share : shares) weights.push_back(share.weight);
  return wanted == "any" ? shares[dice.pick(weights)].name : wanted;
}

Draws wide_cause(const Settings& settings, Dice& dice) {
  const std::string_view kind = chosen(settings.text("cause"), kCauses, dice);
  if (kind == "gaussian") return dice.gaussian();
  if (kind == "uniform") return dice.uniform();
  if (kind == "clumpy") return dice.mixture(dice.integer(2, 5), 2, 1, 1);
  if (kind == "skewed") return dice.skewed();
  if (kind == "warped") return dice.warped(1);
  return kind == "heavy" ? dice.heavy_tailed() : dice.discrete();
}

Draws curve_of(const Draws& cause, std::string_view kind, Dice& dice) {
  if (kind == "process") return gaussian_process({{cause, dice.log_between(0.5, 2.5)}}, dice);
  if (kind == "spline") return spline_curve(cause, dice.integer(4, 8), dice);
  if (kind == "monotone") return monotone_curve(cause, dice);
  return mapped(cause, [slope = dice.sign()](double value) { return slope * value; });
}

Draws noise_of(Dice& dice) {
  switch (dice.pick({5, 2, 1, 1.5, 0.5})) {
    case 0:
      return dice.gaussian();
    case 1:
      return dice.uniform();
    case 2:
      return dice.heavy_tailed();
    case 3:
      return dice.skewed();
    default:
      return dice.warped(1);
  }
}

// From 0 at the least value, with a mean of 1.
Draws above_least(const Draws& values) {
  const double least = std::min(std::ranges::min(values), -1e-9);
  return mapped(values, [&](double value) { return 1 - value / least; });
}

Draws wide_effect(const Draws& cause, const Settings& settings, Dice& dice) {
  const std::string_view mechanism = chosen(settings.text("mechanism"), kMechanisms, dice);
  const std::string_view entry = chosen(settings.text("noise"), kNoises, dice);
  const Draws signal = curve_of(cause, mechanism, dice);
  const double level = dice.chance(0.15) ? dice.log_between(0.01, 0.15) : dice.log_between(0.15, 2);
  Draws noise = noise_of(dice);
  if (entry == "multiplicative") {
    const double offset = dice.log_between(0.01, 1);
    const double centre = dice.chance(0.2) ? 0 : dice.log_between(1.5, 8);
    return standardised(times(mapped(above_least(signal), [&](double s) { return s + offset; }),
                              mapped(noise, [&](double e) { return e + centre; })));
  }
  if (entry == "location_scale") {
    const Draws spread = dice.chance(0.4) ? signal : curve_of(cause, mechanism, dice);
    const double strength = dice.between(0.2, 0.9);
    const auto scale = [&](double s) { return std::exp(2 * strength * std::tanh(s / 2)); };
    noise =
        standardised(times(noise, dice.chance(0.5) ? above_least(spread) : mapped(spread, scale)));
  }
  Draws effect = standardised(plus(signal, level, noise));
  return entry == "post_nonlinear" ? monotone_curve(effect, dice) : effect;
}

}  // namespace

Recipe wide_recipe() {
  const OptionSpecs own = {
      share_option("cause", kCauses, "The distribution of the cause."),
      share_option("mechanism", kMechanisms, "The curve from cause to effect."),
      share_option("noise", kNoises, "How the noise enters."),
  };
  return {{"wide", "Many kinds of cause, mechanism and noise, in every combination.",
           own + flaw_options({"0.1", "0.15", "0.1", "0.03"})},
          wide_cause,
          wide_effect};
}

}  // namespace causant::direction
