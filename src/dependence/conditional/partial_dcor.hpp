// Partial distance correlation (Székely and Rizzo).
#pragma once

#include "dependence/conditional/conditional_test.hpp"

namespace causant {

ConditionalMethod partial_dcor_method();

}  // namespace causant
