// Terms of higher degree, where a pilot fit shows that the set's own stop too soon.
#pragma once

#include "dependence/conditional/kernel/design.hpp"

namespace causant {

// Both append to `terms` and to `prior`, and say whether they did. `pilot` has one target.

// More waves for the columns whose highest ones still carry signal.
bool refine_rough_columns(const SetBasis& basis, const RidgeFit& pilot, ExtraTerms& terms,
                          RidgePrior& prior);
// More products for the pairs of numeric columns that interact most.
bool refine_interacting_pairs(const SetBasis& basis, const RidgeFit& pilot, ExtraTerms& terms,
                              RidgePrior& prior);

}  // namespace causant
