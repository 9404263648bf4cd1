// A member of a family, rotated counter-clockwise: at 90° its density is c(v, 1 - u).
#pragma once

#include "copula/families/family.hpp"

namespace causant::copula {

// Fails on a wrong count of parameters, or one out of range.
NamedPtr parametric(FamilyPtr family, Parameters parameters, int rotation);

// Whether the rotation changes the sign of τ.
inline bool is_quarter_turn(int rotation) { return rotation % 180 != 0; }

}  // namespace causant::copula
