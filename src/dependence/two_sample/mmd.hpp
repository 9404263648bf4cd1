// The maximum mean discrepancy, and the energy distance, which is that of the kernel -‖a - b‖.
#pragma once

#include "dependence/two_sample/contrast.hpp"

namespace causant::two_samples {

Method mmd_method();
Method energy_method();

}  // namespace causant::two_samples
