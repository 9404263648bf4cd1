// The Gaussianity of residuals (Hernández-Lobato et al. 2016): once both variables have the same
// margin, the residuals are nearer to Gaussian in the anticausal direction.
#pragma once

#include "causal/direction/finder.hpp"

namespace causant::direction {

DirectionMethod gaussianity_method();

}  // namespace causant::direction
