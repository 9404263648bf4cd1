// The local-likelihood conditional copula (Acar, Genest and Nešlehová 2012), given one variable.
//
// That variable's levels fall in 64 bins. At each, f is fitted as a line under Epanechnikov
// weights. The bandwidth, one of 30 from 0.05 to 10, has the best leave-one-out likelihood, where
// leaving a row out is one step of Fisher scoring.
#pragma once

#include "copula/pair/fit.hpp"

namespace causant::copula {

NamedPtr fit_local(const PairData& data, const Context& context);
NamedPtr load_local(const Fields& fields, std::size_t conditions);

}  // namespace causant::copula
