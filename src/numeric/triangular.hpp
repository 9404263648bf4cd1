// Inverses of Cholesky factors, and products large enough to need cancelling.
#pragma once

#include "base/context.hpp"
#include "numeric/blas.hpp"

namespace causant {

// As multiply(), in tiles that are shared among the threads, with checks for cancellation.
void multiply_in_tiles(ConstView a, Op on_a, ConstView b, Op on_b, View c, const Context& context,
                       double scale = 1, double keep = 0);

// Reads the lower triangle of symmetric = L Lᵀ, and overwrites the whole with L⁻¹. False unless it
// is positive definite.
bool invert_cholesky_factor(View symmetric, const Context& context);

}  // namespace causant
