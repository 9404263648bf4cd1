// The shape of one variable's distribution.
#pragma once

#include <span>

#include "base/array.hpp"

namespace causant::direction {

// Sorted values with each run of ties spread evenly, halfway to its neighbours.
Array<double> spread_ties(std::span<const double> sorted);

// Minus the log density at one place, from the gap between those `span` places to either side.
double log_spacing(std::span<const double> sorted, std::size_t place, std::size_t span);
// Its mean: Vasicek's estimate of differential entropy.
double spacing_entropy(std::span<const double> sorted, std::size_t span);
// The same for values in any order and of a deviation near 1, with their ties spread.
double entropy_of(std::span<const double> values);

// The mean of the values to this power.
double moment(std::span<const double> values, int power);

// Hyvärinen's approximation, for standardised values. It is 0 for a Gaussian.
double negentropy(std::span<const double> standardised);
// The same for a x + b y, which is standardised over `rows`. Beyond them come zeros, up to a whole
// number of batches; they add nothing to either sum.
double mixture_negentropy(double a, std::span<const double> x, double b, std::span<const double> y,
                          std::size_t rows);

// The energy distance of sorted, standardised values from the standard Gaussian.
double distance_from_gaussian(std::span<const double> sorted);

}  // namespace causant::direction
