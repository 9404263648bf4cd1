// Gretton and others' estimate of the squared discrepancy in linear time: the mean, over disjoint
// quadruples of rows drawn at random, of h = k(x, x') + k(y, y') - k(x, y') - k(x', y).
#pragma once

#include "dependence/two_sample/contrast.hpp"
#include "kernel/gram.hpp"

namespace causant::two_samples {

// The kernel in the data's own units is 2^exponent times `gram`. `notes` go into the result.
std::unique_ptr<Contrast> linear_discrepancy(const Samples& samples, const Gram& gram, int exponent,
                                             Result notes, const Context& context);

}  // namespace causant::two_samples
