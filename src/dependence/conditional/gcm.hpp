// Shah and Peters's generalised covariance measure: do the residuals of X and Y on Z covary?
#pragma once

#include "dependence/conditional/conditional_test.hpp"

namespace causant {

ConditionalMethod gcm_method();

}  // namespace causant
