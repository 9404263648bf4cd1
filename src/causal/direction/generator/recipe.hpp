// The table of recipes for synthetic pairs.
#pragma once

#include "base/method.hpp"
#include "base/settings.hpp"
#include "causal/direction/generator/draws.hpp"

namespace causant::direction {

// Every pair has a distribution and a mechanism of its own. Both functions standardise.
struct Recipe : MethodInfo {
  Draws (*cause)(const Settings&, Dice&);
  // Null for a series, whose pairs are its values and their successors.
  Draws (*effect)(const Draws& cause, const Settings&, Dice&);
};

// The first is the default.
const std::vector<Recipe>& recipes();

// The shares of pairs that each flaw touches: the options of every recipe but the series.
struct Flaws {
  const char* confounding = "0";
  const char* blur = "0";
  const char* rounding = "0";
  const char* outliers = "0";
};
OptionSpecs flaw_options(const Flaws& defaults);

Recipe wide_recipe();
Recipe natural_recipe();
Recipe process_recipe();
Recipe rcc_recipe();
Recipe rcc_printed_recipe();
Recipe ncc_recipe();
Recipe series_recipe();

}  // namespace causant::direction
