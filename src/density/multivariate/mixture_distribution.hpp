// The methods multivariate_normal and gaussian_mixture.
#pragma once

#include "density/multivariate/mixture.hpp"

namespace causant::density {

// Null for a distribution of another method.
const Mixture* mixture_in(const Distribution& distribution);

// Of a distribution that has a mixture in it.
DistributionPtr conditional_distribution(const Distribution& distribution, const Evidence& evidence,
                                         const Positions& kept, const Context& context);

}  // namespace causant::density
