#include "causal/direction/generator/generator.hpp"

#include <algorithm>
#include <cmath>

#include "causal/direction/generator/curves.hpp"

namespace causant::direction {
namespace {

bool varies(const Draws& values) {
  return std::ranges::all_of(values, [](double value) { return std::isfinite(value); }) &&
         std::ranges::min(values) < std::ranges::max(values);
}

Draws nudged_by(const Draws& hidden, Draws values, Dice& dice) {
  const double weight = dice.log_between(0.1, 0.8);
  return standardised(plus(std::move(values), weight, monotone_curve(hidden, dice)));
}

}  // namespace

std::array<Draws, 2> Generator::flawless(Relation relation, Dice& dice) const {
  const auto cause = [&] { return recipe_.cause(settings_, dice); };
  const auto effect = [&](const Draws& of) { return recipe_.effect(of, settings_, dice); };
  const auto either = [&] { return dice.chance(0.5) ? cause() : effect(cause()); };
  if (relation == Relation::independent) return {either(), either()};
  const Draws root = cause();
  if (relation == Relation::confounded) return {effect(root), effect(root)};
  if (!dice.chance(settings_.real("confounding"))) return {root, effect(root)};
  const Draws hidden = cause();
  const Draws x = nudged_by(hidden, root, dice);
  return {x, nudged_by(hidden, effect(x), dice)};
}

void Generator::add_flaws(std::array<Draws, 2>& pair, Dice& dice) const {
  const bool is_blurred = dice.chance(settings_.real("blur"));
  for (Draws& values : pair) {
    if (is_blurred) {
      const double error = dice.log_between(0.02, 0.45);
      values = plus(std::move(values), error, dice.gaussian());
    }
    if (dice.chance(settings_.real("outliers"))) {
      const double size = dice.between(2, 6);
      for (int count = 1 + dice.between(0, 0.02) * values.size(); count > 0; --count) {
        const int row = dice.integer(0, values.size() - 1);
        values[row] += size * dice.normal();
      }
    }
    if (dice.chance(settings_.real("rounding"))) {
      const double step = dice.log_between(0.05, 0.8);
      const double offset = dice.between(0, 1);
      for (double& value : values) value = std::floor(value / step + offset);
    }
    values = standardised(std::move(values));
  }
}

std::array<Draws, 2> Generator::draw(std::uint64_t index, std::size_t rows,
                                     Relation relation) const {
  const bool is_series = recipe_.effect == nullptr;
  const bool is_causal = relation == Relation::x_causes_y || relation == Relation::y_causes_x;
  if (is_series && !is_causal) {
    fail(Status::invalid_argument, "a series runs forward or backward: its pairs cannot be ",
         kRelationNames[static_cast<int>(relation)]);
  }
  Dice dice(RandomStream(seed_, concat("pair of ", recipe_.name), index), rows + is_series);
  std::array<Draws, 2> pair;
  do {
    if (is_series) {
      const Draws series = recipe_.cause(settings_, dice);
      pair = {Draws(series.begin(), series.end() - 1), Draws(series.begin() + 1, series.end())};
    } else {
      pair = flawless(relation, dice);
      add_flaws(pair, dice);
    }
  } while (!varies(pair[0]) || !varies(pair[1]));
  if (relation == Relation::y_causes_x) std::swap(pair[0], pair[1]);
  return pair;
}

}  // namespace causant::direction
