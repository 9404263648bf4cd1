// Runge's test: conditional mutual information from neighbours, against local permutations.
#pragma once

#include "dependence/conditional/conditional_test.hpp"

namespace causant {

ConditionalMethod cmi_method();

}  // namespace causant
