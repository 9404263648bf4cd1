// The additive noise model (Hoyer et al. 2009): effect = f(cause) + independent noise.
#pragma once

#include "causal/direction/finder.hpp"

namespace causant::direction {

DirectionMethod anm_method();

}  // namespace causant::direction
