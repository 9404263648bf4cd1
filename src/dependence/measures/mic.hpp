// The maximal information coefficient of Reshef and others.
#pragma once

#include "dependence/measure.hpp"

namespace causant {

MeasureMethod mic_method();

}  // namespace causant
