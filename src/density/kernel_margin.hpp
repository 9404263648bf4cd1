// The Gaussian kernel estimate of a margin: the data are binned on a grid, and convolved.
#pragma once

#include "density/margin.hpp"

namespace causant::density {

// By Sheather and Jones's rule, for prepared data that are not constant.
double plug_in_bandwidth(const MarginData& data);

// Discrete data must be whole numbers, and are smoothed between those in their range or bounds.
MarginPtr fit_kernel_margin(const MarginData& data, Result& notes);
MarginPtr load_kernel_margin(const Fields& fields);

}  // namespace causant::density
