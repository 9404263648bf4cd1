// Hotelling's T² for equal means, and Pillai's trace for more than two samples.
#pragma once

#include "dependence/two_sample/contrast.hpp"

namespace causant::two_samples {

Method hotelling_method();

}  // namespace causant::two_samples
