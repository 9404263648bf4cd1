// The location-scale model (Immer et al. 2023): effect = f(cause) + g(cause) * independent noise,
// by default with the heavy-tailed likelihood of ROCHE (Tran et al. 2024).
#pragma once

#include "causal/direction/finder.hpp"

namespace causant::direction {

DirectionMethod loci_method();

}  // namespace causant::direction
