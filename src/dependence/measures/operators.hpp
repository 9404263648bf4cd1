// The lecture's other norms of the cross-covariance operator, plain and normalised.
#pragma once

#include "dependence/measure.hpp"

namespace causant {

MeasureMethod coco_method();
MeasureMethod kcc_method();
MeasureMethod kgv_method();
MeasureMethod hsnic_method();

OptionSpec rank_option();
OptionSpec regulariser_option();

}  // namespace causant
