// Pearson's correlation, and Spearman's, which is Pearson's on ranks.
#pragma once

#include "dependence/measure.hpp"

namespace causant {

MeasureMethod pearson_method();
MeasureMethod spearman_method();

// Why a signed correlation is not defined for the variable; empty if it is one ordered column.
std::string objection_to_unordered(const Table& variable);

}  // namespace causant
