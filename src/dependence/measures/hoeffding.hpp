// Hoeffding's D.
#pragma once

#include "dependence/measure.hpp"

namespace causant {

MeasureMethod hoeffding_method();

}  // namespace causant
