// The randomised conditional correlation test, for large samples.
#pragma once

#include "dependence/conditional/conditional_test.hpp"

namespace causant {

ConditionalMethod rcot_method();

}  // namespace causant
