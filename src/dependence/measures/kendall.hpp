// Kendall's τ-b.
#pragma once

#include "dependence/measure.hpp"

namespace causant {

MeasureMethod kendall_method();

}  // namespace causant
