// The leading principal components of a variable's random features, made orthonormal.
#pragma once

#include "base/context.hpp"
#include "kernel/feature_map.hpp"

namespace causant {

// Centred orthonormal columns: at most `most`, and only those whose variance exceeds `tolerance`
// times the largest.
Matrix principal_features(const Points& points, const FourierMap& map, std::size_t most,
                          double tolerance, const Context& context);

// Centred orthonormal columns that span the indicators of the groups.
Matrix group_contrasts(const Points& points, const Context& context);

}  // namespace causant
