// The post-nonlinear model (Zhang and Hyvärinen 2009): effect = g(f(cause) + independent noise).
#pragma once

#include "causal/direction/finder.hpp"

namespace causant::direction {

DirectionMethod pnl_method();

}  // namespace causant::direction
