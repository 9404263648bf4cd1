// Pearson's χ² test that the samples have the same shares of each category.
#pragma once

#include "dependence/two_sample/contrast.hpp"

namespace causant::two_samples {

Method homogeneity_method();

}  // namespace causant::two_samples
