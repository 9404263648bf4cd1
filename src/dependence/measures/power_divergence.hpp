// Cressie and Read's statistics of a two-way table, and Cramér's V, which rescales one of them.
#pragma once

#include "dependence/measure.hpp"

namespace causant {

MeasureMethod power_divergence_method();
MeasureMethod cramers_v_method();

}  // namespace causant
