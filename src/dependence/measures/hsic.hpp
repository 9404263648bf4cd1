// The Hilbert-Schmidt independence criterion.
#pragma once

#include "dependence/measure.hpp"

namespace causant {

MeasureMethod hsic_method();

}  // namespace causant
