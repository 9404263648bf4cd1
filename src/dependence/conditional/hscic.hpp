// The lecture's conditional criteria, with its permutation within clusters of Z.
#pragma once

#include "dependence/conditional/conditional_test.hpp"

namespace causant {

ConditionalMethod hscic_method();
ConditionalMethod hsncic_method();

}  // namespace causant
