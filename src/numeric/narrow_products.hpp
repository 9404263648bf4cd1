// Products of a block in cache with a few columns. BLAS would first repack the block, which costs
// more than the arithmetic.
#pragma once

#include "numeric/matrix.hpp"

namespace causant {

// sums += blockᵀ narrow
void add_cross_product(ConstView block, ConstView narrow, View sums);
// blockᵀ block, exactly symmetric.
Matrix block_cross_product(ConstView block);
// out += block weights. Rows of zeros in `weights` cost nothing.
void add_product(ConstView block, ConstView weights, View out);

}  // namespace causant
