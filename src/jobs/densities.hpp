// Fitting a density of either kind: with a copula, or without.
#pragma once

#include "density/density.hpp"

namespace causant {

// An empty method is joint.
density::DensityPtr fit_density(const Table& data, std::string_view method, const Options& options);

}  // namespace causant
