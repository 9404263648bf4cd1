// aᵀ b for tall matrices of few columns, where BLAS spends its time packing.
#pragma once

#include "numeric/matrix.hpp"

namespace causant {

// c = aᵀ b. When a and b are the same view, only the lower triangle is sure to be written.
void narrow_cross_product(ConstView a, ConstView b, View c);

}  // namespace causant
