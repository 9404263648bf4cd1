// Chatterjee's ξ.
#pragma once

#include "dependence/measure.hpp"

namespace causant {

MeasureMethod xi_method();

}  // namespace causant
