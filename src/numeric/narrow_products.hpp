// Products with a few columns. BLAS would first repack them, which costs more than the arithmetic.
#pragma once

#include "numeric/matrix.hpp"

namespace causant {

// sums += aᵀ b
void add_cross_product(ConstView a, ConstView b, View sums);
// sums += aᵀ a, on and below the diagonal. What lies above it is left undefined.
void add_lower_cross_product(ConstView a, View sums);
// out += block weights. Rows of zeros in `weights` cost nothing.
void add_product(ConstView block, ConstView weights, View out);

}  // namespace causant
