// Information-geometric causal inference (Daniušis et al. 2010): a mechanism that was chosen
// independently of its cause's distribution lowers the entropy.
#pragma once

#include "causal/direction/finder.hpp"

namespace causant::direction {

DirectionMethod igci_method();

}  // namespace causant::direction
