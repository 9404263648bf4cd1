// Seeded synthetic pairs. Each depends on the seed, the recipe, its options and its index alone.
#pragma once

#include "causal/direction/generator/recipe.hpp"
#include "causal/direction/relation.hpp"

namespace causant::direction {

class Generator {
 public:
  // `settings` are checked against the recipe's options.
  Generator(const Recipe& recipe, Settings settings, std::uint64_t seed)
      : recipe_(recipe), settings_(std::move(settings)), seed_(seed) {}

  // x and y, both standardised. With 3 rows or more, neither is constant.
  std::array<Draws, 2> draw(std::uint64_t index, std::size_t rows, Relation relation) const;

 private:
  std::array<Draws, 2> flawless(Relation relation, Dice& dice) const;
  void add_flaws(std::array<Draws, 2>& pair, Dice& dice) const;

  const Recipe& recipe_;
  Settings settings_;
  std::uint64_t seed_;
};

}  // namespace causant::direction
