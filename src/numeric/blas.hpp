// Matrix products, on one thread. Parallelise above them.
#pragma once

#include "numeric/matrix.hpp"

namespace causant {

enum class Op { plain, transposed };

// c = scale * op(a) op(b) + keep * c
void multiply(ConstView a, Op on_a, ConstView b, Op on_b, View c, double scale = 1,
              double keep = 0);
// a b
Matrix product(ConstView a, ConstView b);
// aᵀ b
Matrix cross_product(ConstView a, ConstView b);
// aᵀ a, exactly symmetric.
Matrix cross_product(ConstView a);
// y = scale * op(a) x + keep * y
void multiply_vector(ConstView a, Op on_a, std::span<const double> x, std::span<double> y,
                     double scale = 1, double keep = 0);
// b = b op(lower)⁻¹
void divide_by_lower(View b, ConstView lower, Op on_lower);

}  // namespace causant
