// Finding the direction w for which a target is nearest to a function of wᵀZ. Such functions are
// common, and products of the columns' own functions need very many terms to follow them.
#pragma once

#include "dependence/conditional/kernel/set_basis.hpp"

namespace causant {

struct SingleIndex {
  // wᵀZ for each row. Empty if no direction shows, or if it is that of one column.
  Array<double> values;
  // The share of the target's variance that a smooth function of it leaves.
  double unexplained = 1;
};

// `moments` are those of the centred `target` with the basis's terms.
SingleIndex find_single_index(const SetBasis& basis, std::span<const double> target,
                              const RidgeTargets& moments, const Context& context);

}  // namespace causant
