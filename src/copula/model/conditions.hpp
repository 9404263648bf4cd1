// What is given: values of some columns, and intervals of others.
#pragma once

#include "base/settings.hpp"
#include "copula/model/model.hpp"

namespace causant::copula {

struct Condition {
  std::size_t column;
  Bounds levels;       // Equal for the value of a continuous column.
  double value = NAN;  // In the column's units, if it was given as one value.

  bool is_point() const { return levels.low == levels.high; }
};

Condition value_condition(const Model& model, std::size_t column, double value);

// given and given_quantiles.
OptionSpecs condition_options();
// Refuses a condition that the margin gives no probability.
std::vector<Condition> conditions_of(const Model& model, const Settings& settings, Result& notes);

}  // namespace causant::copula
