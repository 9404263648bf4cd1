// Moments of hundreds or thousands of features, where the matrix product is all of the time.
#pragma once

#include "numeric/moments.hpp"

namespace causant {

// Of the products within a block of rows. Means, and sums over blocks, are always doubles.
enum class Precision { full, single };

// What single precision leaves in a product, over the root of its two features' sums of squares.
inline constexpr double kSingleRounding = 1e-6;

// As Moments::of(), to which it leaves few features in full precision.
Moments wide_moments(std::size_t rows, std::size_t width, const Moments::Fill& fill,
                     Precision precision, const Context& context);

}  // namespace causant
