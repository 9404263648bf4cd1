// Turning one result for each record into a table.
#pragma once

#include <span>

#include "base/result.hpp"

namespace causant {

// A field for each number or text that some record has. Where a record lacks it: NaN, 0 or empty.
Result fields_of(std::span<const Result> records);

}  // namespace causant
