// Estimating the parameters of one family at one rotation.
#pragma once

#include "copula/pair/fit.hpp"

namespace causant::copula {

bool has_density(const Family& family);

// A family without a density is fitted by the likelihood of the counts in a grid of squares.
PairFit estimate(const FamilyPtr& family, int rotation, const PairData& data, const FitRules& rules,
                 const Context& context);

// Sandwich estimates, which hold under weights and a wrong family. NaN for a parameter at a bound.
std::vector<double> standard_errors(const FamilyPtr& family, const NamedCopula& fitted,
                                    const PairData& data, const FitRules& rules,
                                    const Context& context);

}  // namespace causant::copula
