// Pearson's χ² and the likelihood-ratio G test for categories, within the strata of Z.
#pragma once

#include "dependence/conditional/conditional_test.hpp"

namespace causant {

// max_values and bins: how a numeric column becomes categories.
OptionSpecs binning_options();

ConditionalMethod chi_square_method();
ConditionalMethod g_test_method();

}  // namespace causant
