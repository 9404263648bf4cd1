// Loops over arrays, dispatched at run time to the widest instruction set.
#pragma once

#include <span>

namespace causant {

// Sums are compensated across blocks, so their error does not grow with the length.
double sum(std::span<const double> x);
double dot(std::span<const double> x, std::span<const double> y);
// The largest absolute value; 0 for none.
double largest_magnitude(std::span<const double> x);

// x = (x + shift) * scale
void shift_and_scale(std::span<double> x, double shift, double scale);
// x = max(x + shift, floor)
void shift_and_floor(std::span<double> x, double shift, double floor);
// y = 0 wherever x <= 0
void keep_where_positive(std::span<const double> x, std::span<double> y);
// y += weight * x
void add_scaled(std::span<const double> x, double weight, std::span<double> y);
// y += weight * x * x
void add_squares(std::span<const double> x, double weight, std::span<double> y);
// out = x * y, which may be in place.
void multiply_elements(std::span<const double> x, std::span<const double> y, std::span<double> out);
// x = exp(x), for x <= 0.
void exp_of_negatives(std::span<double> x);
// x = amplitude * cos(π (x + phase))
void cosines_of_half_turns(std::span<double> x, double phase, double amplitude);
// Σ cos(π (a x + b y + phase))
double sum_of_cosines(std::span<const double> x, double a, std::span<const double> y, double b,
                      double phase);

// The instruction set in use, such as "AVX2".
const char* instruction_set();

}  // namespace causant
