// The causal order of a linear model with non-Gaussian noise.
#pragma once

#include "base/context.hpp"
#include "graph/constraints.hpp"
#include "numeric/matrix.hpp"

namespace causant {

// A share of a column's variance that is only rounding.
inline constexpr double kNoVariance = 1e-11;

// Takes the column that looks least like an effect of any other, regresses it out of the rest, and
// repeats. The columns are standardised. Where that order would lose an edge because its arrow is
// forbidden, the two columns change places.
Nodes lingam_order(ConstView columns, const Constraints& knowledge, const Context& context);

}  // namespace causant
