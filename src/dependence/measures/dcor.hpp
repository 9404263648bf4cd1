// Distance correlation (Székely, Rizzo and Bakirov).
#pragma once

#include "dependence/measure.hpp"

namespace causant {

MeasureMethod dcor_method();

// A scalar with its least and its greatest value moved to their neighbours. U-centred distances
// stay the same, and one far outlier no longer costs their digits.
Table without_lone_extremes(const Table& variable);

}  // namespace causant
