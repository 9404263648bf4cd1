// Maximising a log-likelihood of a few bounded parameters, by Newton's method on differences.
#pragma once

#include <functional>

#include "numeric/matrix.hpp"

namespace causant {

using Objective = std::function<double(std::span<const double>)>;

struct Bounds {
  double low;
  double high;
};

struct Maximum {
  std::vector<double> at;
  double value = 0;
};

// The parameters should be on scales where 1 is a large step. The objective is called only within
// the bounds, and may be -∞ or NaN where it is not defined.
Maximum maximise(const Objective& objective, std::vector<double> start,
                 std::span<const Bounds> bounds);

// The inverse of minus the Hessian. The rows and columns of parameters at their bounds are 0, and
// everything is NaN if the rest are not at a strict maximum.
Matrix inverse_information(const Objective& objective, const Maximum& maximum,
                           std::span<const Bounds> bounds);

}  // namespace causant
