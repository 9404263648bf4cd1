// The additive noise model of discrete variables (Peters, Janzing and Schölkopf 2011). Numbers add
// as integers; labels add around a circle, in their sorted order.
#pragma once

#include "base/context.hpp"
#include "causal/direction/pair.hpp"
#include "numeric/distributions.hpp"

namespace causant::direction {

// Whether each variable has labels, or a few equally spaced values.
bool looks_discrete(const Pair& pair);

// The p-value of independence between the cause and the most nearly independent noise.
Tail discrete_noise_tail(const Sample& sample, const Sample& opposite, const Context& context);

}  // namespace causant::direction
