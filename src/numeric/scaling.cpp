#include "numeric/scaling.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/vector_math.hpp"

namespace causant {

double exact_scale_for(double magnitude) {
  int exponent = 0;
  std::frexp(magnitude, &exponent);
  return std::ldexp(1.0, std::min(-exponent, 1023));
}

void standardise(std::span<double> values) {
  if (values.empty()) return;
  const double n = values.size();
  shift_and_scale(values, 0, exact_scale_for(largest_magnitude(values)));
  // The second pass removes what rounding the first mean left behind.
  shift_and_scale(values, -sum(values) / n, 1);
  shift_and_scale(values, -sum(values) / n, 1);
  const double variance = dot(values, values) / n;
  shift_and_scale(values, 0, variance > 0 ? 1 / std::sqrt(variance) : 0);
}

}  // namespace causant
