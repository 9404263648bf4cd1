// The test of zero partial correlation: Fisher's z for scalars, Wilks's Λ for vectors and
// categories.
#pragma once

#include "dependence/conditional/conditional_test.hpp"

namespace causant {

ConditionalMethod fisher_z_method();

}  // namespace causant
