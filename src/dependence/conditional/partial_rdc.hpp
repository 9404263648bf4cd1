// Conditional RDC (Lopez-Paz, 5.2.4).
#pragma once

#include "dependence/conditional/conditional_test.hpp"

namespace causant {

ConditionalMethod partial_rdc_method();

}  // namespace causant
