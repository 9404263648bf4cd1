// Mutual information from nearest neighbours.
#pragma once

#include "dependence/measure.hpp"

namespace causant {

MeasureMethod mi_method();

}  // namespace causant
