// The checks that every measure and test makes of x, y and the conditioning columns.
#pragma once

#include "base/context.hpp"
#include "base/table.hpp"

namespace causant {

// The columns of x, y and z side by side, on their complete rows. Refuses an empty x or y, unequal
// lengths, and missing cells unless the call drops them.
Table joined_arguments(const Table& x, const Table& y, const Table& z, const Context& context);

}  // namespace causant
