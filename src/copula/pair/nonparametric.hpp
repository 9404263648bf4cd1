// The nonparametric pair copula: a Gaussian kernel estimate of the normal scores, binned on a grid
// and rescaled to uniform margins.
//
// With smoothing b, the kernel's covariance is b² times the scores' correlation matrix, and the
// scores are shrunk by √(1 - b²) to keep their variance. So b = 1 is the Gaussian copula.
#pragma once

#include "copula/pair/fit.hpp"

namespace causant::copula {

NamedPtr fit_nonparametric(const PairData& data, const FitRules& rules, const Context& context);
NamedPtr load_nonparametric(const Fields& fields);

}  // namespace causant::copula
