// The last check of what a fitted model gives for complete rows.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "numeric/matrix.hpp"

namespace causant {

// `what` is as in "a prediction".
inline void require_finite(const Matrix& outputs, std::string_view what) {
  if (!std::ranges::all_of(outputs.cells(), [](double value) { return std::isfinite(value); }))
    fail(Status::numerical, what, " overflows; rescale the data");
}

}  // namespace causant
