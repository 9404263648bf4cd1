// Exact factors: Φ with K = ΦΦᵀ to rounding. None is centred.
#pragma once

#include <optional>

#include "base/context.hpp"
#include "kernel/gram.hpp"

namespace causant {

// Pivoted Cholesky, until what is left is under 1e-11 of the centred trace. Empty if that takes
// more than `most_columns`. For a Gaussian or Laplacian profile.
std::optional<Matrix> cholesky_factor(const Gram& gram, std::size_t most_columns,
                                      const Context& context);

// The factor of the linear kernel: the numbers, then one-hot codes of the groups.
Matrix linear_factor(const Points& points, const Context& context);

}  // namespace causant
