// Random mechanisms. Each takes standardised inputs, and returns its values standardised.
#pragma once

#include "causal/direction/generator/draws.hpp"

namespace causant::direction {

// An input of a Gaussian process, and the distance along it over which the process changes.
struct ProcessInput {
  const Draws& values;
  double length;
};
// A draw from a Gaussian process, by random cosines.
Draws gaussian_process(std::initializer_list<ProcessInput> inputs, Dice& dice);

// The integral of exp(strength * a Gaussian process).
Draws increasing_curve(const Draws& x, double length, double strength, Dice& dice);
// Growth, saturation, a threshold or a line, rising or falling.
Draws monotone_curve(const Draws& x, Dice& dice);
// A least-squares polynomial through `knots` Gaussian heights at equal steps.
Draws polynomial_curve(const Draws& x, int knots, int degree, Dice& dice);
// The cubic Hermite spline through `heights`, at equal steps from one below the least input to one
// above the greatest. Not standardised.
Draws hermite_spline(const Draws& x, std::span<const double> heights);
// The same through Gaussian heights, standardised.
Draws spline_curve(const Draws& x, int knots, Dice& dice);

}  // namespace causant::direction
