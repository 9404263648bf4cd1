#include "causal/direction/generator/triples.hpp"

#include <algorithm>
#include <cmath>

#include "causal/direction/generator/curves.hpp"

namespace causant::direction {
namespace {

Draws any_curve(const Draws& cause, Dice& dice) {
  switch (dice.pick({2, 2, 1})) {
    case 0:
      return gaussian_process({{cause, dice.log_between(0.5, 2.5)}}, dice);
    case 1:
      return monotone_curve(cause, dice);
    default:
      return mapped(cause, [slope = dice.sign()](double value) { return slope * value; });
  }
}

// The recipes have one cause, so two either add their curves or act through their sum.
Draws joint_effect(const Draws& first, const Draws& second, const Recipe& recipe,
                   const Settings& settings, Dice& dice) {
  const double weight = dice.log_between(0.4, 2.5);
  const Draws curve = any_curve(first, dice);
  const Draws signal = standardised(plus(curve, weight, any_curve(second, dice)));
  if (dice.chance(0.3)) return recipe.effect(signal, settings, dice);
  const Draws noise = dice.chance(0.6) ? dice.gaussian() : recipe.cause(settings, dice);
  return standardised(plus(signal, dice.log_between(0.15, 1.5), noise));
}

}  // namespace

TripleDesign::TripleDesign(std::uint64_t seed, std::uint64_t index)
    : random_(seed, "triples", index), edges_(random_.below(8)) {
  random_.shuffle(nodes_);
}

Relation TripleDesign::relation() const {
  const auto [x, y, third] = nodes_;
  if (has_edge(x, y)) return Relation::x_causes_y;
  if (has_edge(y, x)) return Relation::y_causes_x;
  const auto touches = [&](Row node) {
    return has_edge(node, nodes_[2]) || has_edge(nodes_[2], node);
  };
  const bool is_collider = third > x && third > y;
  return touches(x) && touches(y) && !is_collider ? Relation::confounded : Relation::independent;
}

std::array<Draws, 3> TripleDesign::draw(const Recipe& recipe, std::size_t rows) const {
  const Settings settings({}, recipe.options, recipe.name);
  Dice dice(random_, rows);
  std::array<Draws, 3> values;
  for (std::size_t node = 0; node < 3; ++node) {
    if (has_edge(0, node) && has_edge(1, node)) {
      values[node] = joint_effect(values[0], values[1], recipe, settings, dice);
    } else if (has_edge(0, node) || has_edge(1, node)) {
      values[node] = recipe.effect(values[has_edge(1, node)], settings, dice);
    } else {
      // In a larger graph, a node with no parent among the three may have one elsewhere.
      values[node] = recipe.cause(settings, dice);
      if (dice.chance(0.3)) values[node] = recipe.effect(values[node], settings, dice);
    }
    // A curve can be flat, or overflow, on a few rows.
    const auto [low, high] = std::ranges::minmax(values[node]);
    if (!(low < high && std::isfinite(high - low))) values[node] = dice.gaussian();
  }
  if (dice.chance(0.125)) std::ranges::fill(values[nodes_[2]], 0);
  return {values[nodes_[0]], values[nodes_[1]], values[nodes_[2]]};
}

}  // namespace causant::direction
