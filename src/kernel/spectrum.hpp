// The eigenvalues of a centred Gram matrix too large to decompose.
#pragma once

#include "kernel/gram.hpp"

namespace causant {

// Largest first, from at most `count` rows spread along `order`. A row is taken with a chance in
// proportion to its diagonal entry, so that none that could dominate the matrix is missed.
std::vector<double> sampled_eigenvalues(const Gram& gram, std::span<const double> diagonal,
                                        std::span<const Row> order, std::size_t count);

}  // namespace causant
