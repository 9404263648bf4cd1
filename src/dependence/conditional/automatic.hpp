// The default test of a search: it chooses, test by test, between counting and kernels.
#pragma once

#include "dependence/conditional/conditional_test.hpp"

namespace causant {

ConditionalMethod automatic_method();

}  // namespace causant
