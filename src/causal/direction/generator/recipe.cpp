#include "causal/direction/generator/recipe.hpp"

namespace causant::direction {

const std::vector<Recipe>& recipes() {
  static const std::vector<Recipe> table = {
      wide_recipe(),        natural_recipe(), process_recipe(), rcc_recipe(),
      rcc_printed_recipe(), ncc_recipe(),     series_recipe(),
  };
  return table;
}

OptionSpecs flaw_options(const Flaws& defaults) {
  return {
      {"confounding", OptionType::real, defaults.confounding,
       "The share of causal pairs that also have a hidden common cause.", 0, 1},
      {"blur", OptionType::real, defaults.blur,
       "The share of pairs that are measured with error in both variables.", 0, 1},
      {"rounding", OptionType::real, defaults.rounding, "The share of variables that are rounded.",
       0, 1},
      {"outliers", OptionType::real, defaults.outliers,
       "The share of variables that have a few wild values.", 0, 1},
  };
}

}  // namespace causant::direction
