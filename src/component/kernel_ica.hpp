// Independent components that minimise the sum of their pairwise HSICs.
#pragma once

#include "component/frames.hpp"

namespace causant::component {

// Improves the rotation `start` of the whitened columns, under a Gaussian kernel.
FrameFit kernel_ica(ConstView white, Matrix start, double bandwidth, std::size_t most_steps,
                    const Context& context);

}  // namespace causant::component
