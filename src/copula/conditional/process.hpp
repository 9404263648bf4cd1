// The Gaussian-process conditional copula (Lopez-Paz, Hernández-Lobato and Ghahramani 2013).
#pragma once

#include "copula/pair/fit.hpp"

namespace causant::copula {

// Its cost is linear in the rows.
NamedPtr fit_process(const PairData& data, std::size_t pseudo_inputs, const Context& context);
NamedPtr load_process(const Fields& fields, std::size_t conditions);

}  // namespace causant::copula
