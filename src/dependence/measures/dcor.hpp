// Distance correlation (Székely, Rizzo and Bakirov).
#pragma once

#include "dependence/measure.hpp"

namespace causant {

MeasureMethod dcor_method();

}  // namespace causant
