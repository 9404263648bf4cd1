// Regression-error causal inference (Blöbaum et al. 2018): on a common scale, the effect is the
// easier one to predict.
#pragma once

#include "causal/direction/finder.hpp"

namespace causant::direction {

DirectionMethod reci_method();

// The mean squared residual of a polynomial, with the effect scaled to [0, 1].
double regression_error(const Sample& sample, int degree);

}  // namespace causant::direction
