// k-means, as a start for EM.
#pragma once

#include "density/multivariate/distribution.hpp"

namespace causant::density {

// Each row's cluster, by greedy k-means++ and Lloyd's steps. Empty if fewer than `count` rows
// differ.
Array<double> k_means(ConstView rows, std::size_t count, RandomStream& random,
                      const Context& context);

}  // namespace causant::density
