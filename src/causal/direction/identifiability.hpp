// The pairs whose direction no method can tell.
#pragma once

#include "causal/direction/pair.hpp"

namespace causant::direction {

inline constexpr const char* kConstant = "constant";
inline constexpr const char* kTooFewRows = "too few rows";
inline constexpr const char* kIndependent = "independent";
inline constexpr const char* kLinearGaussian = "linear Gaussian";

// A pair counts as independent, or as Gaussian, unless a test rejects that at this level.
inline constexpr double kDependenceLevel = 0.01;
inline constexpr double kGaussianLevel = 0.001;

// kIndependent, kLinearGaussian or null, and the same with the variables swapped.
const char* obstacle_of(const Pair& pair);

// The lesser p-value of the third and the fourth Hermite moments of uncorrelated, standardised
// variables, were they jointly Gaussian. `second` may be empty.
double gaussian_moments_p_value(std::span<const double> first, std::span<const double> second);

}  // namespace causant::direction
