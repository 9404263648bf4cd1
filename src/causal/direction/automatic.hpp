// The default: a weighted vote of methods that read the mechanism and methods that read the
// margins.
#pragma once

#include "causal/direction/finder.hpp"

namespace causant::direction {

DirectionMethod automatic_method();

}  // namespace causant::direction
