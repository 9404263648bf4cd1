// Whether two samples have one distribution, by the maximum mean discrepancy (Gretton et al. 2012).
#pragma once

#include "base/context.hpp"
#include "base/table.hpp"

namespace causant::copula {

// The permutation p-value, where the first `source_rows` rows are one sample and the rest the
// other. The kernel is Gaussian on the pooled ranks, with half their median distance as its
// bandwidth.
double discrepancy_p_value(const Table& pooled, std::size_t source_rows, std::size_t permutations,
                           const Context& context);

}  // namespace causant::copula
