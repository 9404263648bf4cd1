// Labelled pairs to train on, made one at a time so that they need never all be in memory.
#pragma once

#include <functional>

#include "base/context.hpp"
#include "base/settings.hpp"
#include "base/table.hpp"
#include "causal/direction/generator/recipe.hpp"
#include "causal/direction/pair.hpp"
#include "causal/direction/relation.hpp"

namespace causant::direction {

struct Examples {
  std::vector<Relation> labels;
  // Neither variable is constant. Any thread may call it.
  std::function<Pair(std::size_t index)> pair;
  // In its place, for a learner that makes its own examples: x, y and a third variable.
  std::function<std::array<Draws, 3>(std::size_t index)> triple = nullptr;

  std::size_t size() const { return labels.size(); }
  // 2 if every pair is causal, or else 4.
  std::size_t label_count() const;
};

// recipes, pairs, fewest_rows, most_rows and labels.
OptionSpecs synthetic_options(const char* default_recipes, const char* default_pairs);
std::vector<const Recipe*> chosen_recipes(const Settings& settings);
// The size of each synthetic example, by its index.
std::function<std::size_t(std::size_t)> synthetic_rows(const Settings& settings,
                                                       std::uint64_t seed);
Examples synthetic_examples(const Settings& settings, const Context& context);

// Each table has the columns x and y.
Examples given_examples(std::span<const Table> pairs, std::vector<Relation> labels,
                        const Context& context);

}  // namespace causant::direction
