// What is left of a variable's features once the conditioning set has explained what it can.
#pragma once

#include "dependence/conditional/kernel/features.hpp"
#include "dependence/conditional/kernel/set_basis.hpp"

namespace causant {

struct Residuals {
  // The features less their regressions, times the roots of their weights. There are none when the
  // set fixes the variable.
  Features features;
  Matrix products;  // Their sums of products.
  // The square root of each row's conditional variance, relative to the mean one.
  Array<double> spreads;
  double degrees = 0;  // Spent on the regressions.

  bool is_determined() const { return features.size() == 0; }
  std::size_t bytes() const;
};

// One column of X or Y, with what every conditioning set needs of it.
struct TargetColumn {
  TargetColumn(std::shared_ptr<const ColumnBasis> column, const Context& context);

  std::shared_ptr<const ColumnBasis> basis;
  Array<double> scores;  // Normal scores; empty for a categorical column.

  Features features(const Context& context) const;
  std::size_t bytes() const { return basis->bytes() + scores.size() * sizeof(double); }
};
using TargetColumns = std::vector<std::shared_ptr<const TargetColumn>>;

// `set` is null when nothing is given.
Residuals residuals_of(const TargetColumns& variable, const SetBasis* set, const Context& context);

}  // namespace causant
