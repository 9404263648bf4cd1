// The Gaussian and Student copulas of many variables, which can be walked in any order.
#pragma once

#include "base/context.hpp"
#include "copula/joint.hpp"
#include "numeric/matrix.hpp"

namespace causant::copula {

// Infinite degrees of freedom give the Gaussian. Fails unless it is a correlation matrix.
JointPtr elliptical(Matrix correlation, double degrees, double log_likelihood = NAN);

// The Gaussian has the correlations of the normal scores. The Student has sin(πτ/2), and the most
// likely degrees of freedom. A cell counts as its middle.
JointPtr fit_elliptical(const std::vector<Levels>& levels, const RowWeights& weights,
                        bool is_student, const Context& context, Result& notes);

JointPtr load_elliptical(const Fields& fields, std::size_t dimension);

}  // namespace causant::copula
