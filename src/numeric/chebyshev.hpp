// Chebyshev polynomials of the first kind, for bases of smooth functions.
#pragma once

#include "numeric/matrix.hpp"

namespace causant {

// Column k becomes T_{k+1}(x), or with `means` and `scales`, (T_{k+1}(x) - means[k]) * scales[k].
void chebyshev_polynomials(std::span<const double> x, View out, std::span<const double> means = {},
                           std::span<const double> scales = {});

// The derivative of Σ weights[k] T_{k+1}, as the weights of T_0, T_1 and so on.
std::vector<double> chebyshev_derivative(std::span<const double> weights);

}  // namespace causant
