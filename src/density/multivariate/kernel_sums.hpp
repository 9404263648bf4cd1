// Exact sums of Gaussian kernels.
#pragma once

#include "base/context.hpp"
#include "numeric/matrix.hpp"

namespace causant::density {

// log Σ exp(-½ distance²) over the points, at each query. It never underflows.
void log_kernel_sums(ConstView points, ConstView queries, std::span<double> out,
                     const Context& context);

}  // namespace causant::density
