// The largest eigenvalues of a symmetric matrix, and their vectors, from products with it alone.
#pragma once

#include <functional>

#include "base/context.hpp"
#include "numeric/lapack.hpp"

namespace causant {

// image = the matrix times `block`.
using SymmetricProduct = std::function<void(ConstView block, View image)>;

// At most `count` pairs. Each residual is under 1e-8 of its eigenvalue, or at rounding level.
// The columns of `guess`, if any, are near the leading vectors: that saves steps, and a wrong guess
// does no harm.
Eigensystem leading_eigensystem(std::size_t order, std::size_t count,
                                const SymmetricProduct& product, const Context& context,
                                ConstView guess = {});
Eigensystem leading_eigensystem(ConstView symmetric, std::size_t count, const Context& context);

}  // namespace causant
