// The largest canonical correlation of two GramVariables whose features are orthonormal.
#pragma once

#include "dependence/measures/gram_pair.hpp"

namespace causant {

// Its score is the sum of all the squared canonical correlations. `cross` is as in Measure::pair.
std::unique_ptr<Pair> canonical_pair(const Variable& x, const Variable& y, const ConstView* cross,
                                     const Context& context);

}  // namespace causant
