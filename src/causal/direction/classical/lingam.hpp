// The likelihood ratio of two linear models with non-Gaussian noise (Hyvärinen and Smith 2013).
#pragma once

#include "causal/direction/finder.hpp"

namespace causant::direction {

DirectionMethod lingam_method();

// The entropy of the cause plus that of the residual, less a constant that both directions share.
double linear_model_loss(const Sample& sample);

}  // namespace causant::direction
