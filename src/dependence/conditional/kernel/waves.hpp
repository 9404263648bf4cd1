// Smooth functions of one number: Chebyshev polynomials of a bounded coordinate. They resemble
// cosines in the bulk of the data and flatten in its tails, and are cheap enough never to be
// stored.
#pragma once

#include <cmath>

#include "learn/ridge.hpp"

namespace causant {

inline constexpr double kSquaredReach = 6.25;

// Takes a standardised number into (-1, 1).
inline double squash(double u) { return u / std::sqrt(u * u + kSquaredReach); }

inline double squash_slope(double u) {
  const double square = u * u + kSquaredReach;
  return kSquaredReach / (square * std::sqrt(square));
}

// The values standardised, squashed, and stretched to span [-1, 1].
Array<double> wave_coordinates(Array<double> values);

// The same after asinh((x - centre) / width), with the centre and width that bring the values
// nearest to their normal scores. The scores themselves jitter by about 1/√n, which would swamp a
// small noise around a smooth curve.
Array<double> warped_wave_coordinates(std::span<const double> values,
                                      std::span<const double> sorted);

// Adds the first `count` polynomials, with a variance that falls from `variance` as the cube of
// the degree. Each octave is a group, so the smoothness is learned.
void add_wave_priors(std::size_t count, double variance, RidgePrior& prior);

}  // namespace causant
