// What is left of a variable's features once the conditioning set has explained what it can.
#pragma once

#include <optional>

#include "dependence/conditional/kernel/features.hpp"
#include "dependence/conditional/kernel/set_basis.hpp"

namespace causant {

struct Residuals {
  // Those of the features. There are none when the set fixes the variable.
  std::vector<double> weights;
  // The features less their regressions, times the roots of their weights; then the spreads.
  Matrix values;
  Matrix products;     // The features' sums of products.
  double degrees = 0;  // Spent on the regressions.

  ConstView features() const { return values.view().column_range(0, weights.size()); }
  // For each band of features, each row's conditional standard deviation, with mean square 1.
  ConstView spreads() const { return values.view().column_range(weights.size(), values.columns()); }
  bool is_determined() const { return weights.empty(); }
  std::size_t bytes() const { return sizeof(*this) + values.bytes() + products.bytes(); }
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

class AdaptiveRegression;

// The normal scores of the column's residual: none if the column serves better as it is, and an
// empty list if the fit is exact. Raises `degrees` to those spent.
std::optional<Array<double>> innovation_scores(const TargetColumn& column,
                                               AdaptiveRegression& regression, double& degrees,
                                               const Context& context);

// `set` is null when nothing is given.
Residuals residuals_of(const TargetColumns& variable, const SetBasis* set, const Context& context);

}  // namespace causant
