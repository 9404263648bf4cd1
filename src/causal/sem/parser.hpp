// A formula as steps on a stack.
#pragma once

#include <string>
#include <vector>

#include "causal/sem/functions.hpp"

namespace causant::sem {

struct Step {
  enum Kind { kNumber, kName, kLabel, kFunction };
  Kind kind;
  double number = 0;
  std::string text = {};
  const Function* function = nullptr;
};

// In postfix order, and sure to leave one value. Errors name the `node` whose formula it is.
std::vector<Step> parse_formula(std::string_view formula, std::string_view node);

}  // namespace causant::sem
