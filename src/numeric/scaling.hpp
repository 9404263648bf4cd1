// Bringing numbers of any offset and size near 1 without losing digits.
#pragma once

#include <span>

namespace causant {

// The power of two that brings `magnitude` into [0.5, 1). Multiplying by it is exact.
double exact_scale_for(double magnitude);

// Subtracts the mean and divides by the standard deviation (over n). A constant becomes zeros.
void standardise(std::span<double> values);

}  // namespace causant
