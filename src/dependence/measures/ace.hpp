// Breiman and Friedman's alternating conditional expectations.
#pragma once

#include "dependence/measure.hpp"

namespace causant {

MeasureMethod ace_method();

}  // namespace causant
