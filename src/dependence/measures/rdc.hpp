// The randomised dependence coefficient (Lopez-Paz, 5.2.3).
#pragma once

#include "dependence/measure.hpp"

namespace causant {

MeasureMethod rdc_method();

}  // namespace causant
