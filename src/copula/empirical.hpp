// The empirical copula: the share of the rows whose levels are all at or below a point.
#pragma once

#include "copula/joint.hpp"

namespace causant::copula {

JointPtr fit_empirical(const std::vector<Levels>& levels, const RowWeights& weights);
JointPtr load_empirical(const Fields& fields, std::size_t dimension);

}  // namespace causant::copula
