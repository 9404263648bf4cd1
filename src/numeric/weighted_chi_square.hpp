// The tail of a weighted sum of χ² variables: the null of every quadratic statistic.
#pragma once

#include <span>

#include "numeric/distributions.hpp"

namespace causant {

// P(Σ weights[k] χ²(degrees[k]) > x), for positive weights; without `degrees` each has one.
// A saddlepoint approximation, whose error stays relative (a few percent) far into the tail.
Tail weighted_chi_square_tail(double x, std::span<const double> weights,
                              std::span<const double> degrees = {});

}  // namespace causant
