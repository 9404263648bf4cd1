// HSIC aggregated over bandwidths.
#pragma once

#include "dependence/measure.hpp"

namespace causant {

MeasureMethod hsic_agg_method();

}  // namespace causant
