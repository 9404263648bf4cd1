// The largest eigenvalues of a symmetric matrix, and their vectors, from products with it alone.
#pragma once

#include <functional>

#include "base/context.hpp"
#include "numeric/lapack.hpp"

namespace causant {

// image = the matrix times `block`.
using SymmetricProduct = std::function<void(ConstView block, View image)>;

// What can save products, where they are dear.
struct EigenHints {
  // Each residual ends under this share of its eigenvalue, or at rounding level.
  double tolerance = 1e-12;
  // Columns near the leading vectors. A wrong guess does no harm.
  ConstView guess;
};

// At most `count` pairs.
Eigensystem leading_eigensystem(std::size_t order, std::size_t count,
                                const SymmetricProduct& product, const Context& context,
                                const EigenHints& hints = {});
Eigensystem leading_eigensystem(ConstView symmetric, std::size_t count, const Context& context);

}  // namespace causant
