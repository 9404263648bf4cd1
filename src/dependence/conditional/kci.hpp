// The kernel conditional independence test.
#pragma once

#include "dependence/conditional/conditional_test.hpp"

namespace causant {

ConditionalMethod kci_method();

}  // namespace causant
