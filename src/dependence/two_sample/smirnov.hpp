// The largest gap between distribution functions: along a line, or along a spanning tree.
#pragma once

#include "dependence/two_sample/contrast.hpp"

namespace causant::two_samples {

Method ks_method();
Method friedman_rafsky_ks_method();

}  // namespace causant::two_samples
