// Finding the direction w for which a target is nearest to a function of wᵀZ. Such functions are
// common, and products of the columns' own functions need very many terms to follow them.
#pragma once

#include "dependence/conditional/kernel/set_basis.hpp"

namespace causant {

// wᵀZ for each row, or nothing if no direction shows. `moments` are those of the centred `target`
// with the basis's terms.
Array<double> find_single_index(const SetBasis& basis, std::span<const double> target,
                                const RidgeTargets& moments, const Context& context);

}  // namespace causant
