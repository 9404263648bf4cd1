// Hyvärinen's symmetric fixed-point iteration for independent components.
#pragma once

#include "component/frames.hpp"

namespace causant::component {

// The function G whose mean is made extreme: log cosh s, -exp(-s² / 2), or s⁴ / 4.
enum class Contrast { log_cosh, gaussian, kurtosis };

// The rotation W that makes the columns of `white` W independent, from a seeded start. The columns
// of `white` are centred and uncorrelated, with variance 1. The fit has no value.
FrameFit fast_ica(ConstView white, Contrast contrast, std::size_t most_steps,
                  const Context& context);

}  // namespace causant::component
