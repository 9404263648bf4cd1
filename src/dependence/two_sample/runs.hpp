// How seldom neighbours come from different samples: along a line, or along a spanning tree.
#pragma once

#include "dependence/two_sample/contrast.hpp"

namespace causant::two_samples {

Method wald_wolfowitz_method();
Method friedman_rafsky_method();

}  // namespace causant::two_samples
