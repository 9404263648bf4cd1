// How long a block of consecutive rows must be to carry their dependence on each other.
#pragma once

#include "causal/series/timeline.hpp"

namespace causant {

// The options of a timeline, and `block`.
OptionSpecs block_options();

// The option `block` if it is set. Otherwise it follows the most persistent column, is no shorter
// than `least` if the rows allow, and leaves ten blocks or more.
std::size_t block_length(const Timeline& timeline, const Settings& settings, std::size_t least = 1);

}  // namespace causant
