// The largest eigenvalues of a symmetric matrix, and their vectors, from products with it alone.
#pragma once

#include <functional>

#include "base/context.hpp"
#include "numeric/lapack.hpp"

namespace causant {

// image = the matrix times `block`.
using SymmetricProduct = std::function<void(ConstView block, View image)>;

// At most `count` pairs. Each residual is under 1e-9 of its eigenvalue, or at rounding level.
Eigensystem leading_eigensystem(std::size_t order, std::size_t count,
                                const SymmetricProduct& product, const Context& context);
Eigensystem leading_eigensystem(ConstView symmetric, std::size_t count, const Context& context);

}  // namespace causant
