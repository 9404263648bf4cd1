// The statistic ‖Σᵢ x̃ᵢ ⊗ ỹᵢ ⊗ w(zᵢ)‖² / n of two variables' residuals, and its null.
#pragma once

#include "dependence/conditional/conditional_test.hpp"
#include "dependence/conditional/kernel/residuals.hpp"

namespace causant {

// w is 1, and then a few functions of each of `weighting`, through which dependence shows even if
// its sign changes with Z.
Verdict test_products(const Residuals& x, const Residuals& y, const ColumnBases& weighting,
                      const Context& context);

}  // namespace causant
