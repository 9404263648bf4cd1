// Takes the differences between groups out of a variable. Pooled, a trend between the groups could
// cancel the one within them (Simpson's paradox).
#pragma once

#include "base/table.hpp"

namespace causant {

// Each column of numbers, less its mean in the row's group; for an ordinal one, its steps. Labels
// stay, as does everything if `groups` has no column. A permutation within groups leaves the means
// as they are, so its test stays exact.
Table centred_within(const Table& groups, const Table& table);

}  // namespace causant
