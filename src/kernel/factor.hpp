// Exact factors: Φ with K = ΦΦᵀ to rounding. None is centred.
#pragma once

#include <optional>

#include "base/context.hpp"
#include "kernel/gram.hpp"

namespace causant {

struct PartialFactor {
  Matrix columns;
  double trace_left = 0;  // Of K - ΦΦᵀ; 0 if the factor is exact.
};

// Pivoted Cholesky, until what is left is under 1e-11 of the centred trace or it has
// `most_columns`. For a positive semidefinite kernel.
PartialFactor partial_cholesky(const Gram& gram, std::size_t most_columns, const Context& context);

// The same, but empty unless it is exact.
std::optional<Matrix> cholesky_factor(const Gram& gram, std::size_t most_columns,
                                      const Context& context);

// The factor of the linear kernel: the numbers, then one-hot codes of the groups.
Matrix linear_factor(const Points& points, const Context& context);

}  // namespace causant
