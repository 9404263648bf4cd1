// Columns of any kind as points among which to seek neighbours.
#pragma once

#include "base/table.hpp"
#include "numeric/matrix.hpp"

namespace causant {

// Different labels are at least this far apart, and no two numbers are: a standardised value is
// below √n.
inline constexpr double kLabelDistance = 0x1p20;

// Numbers are standardised, and ordinal columns ranked first. With `copula`, both become ranks over
// n instead. A spike, which is a number ten times as common as those beside it, becomes a label.
Matrix neighbour_coordinates(const Table& variable, bool copula);

}  // namespace causant
