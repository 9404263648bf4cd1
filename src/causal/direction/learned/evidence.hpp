// What the classical methods and the margins say of one hypothesis, as numbers for a network.
#pragma once

#include "base/context.hpp"
#include "causal/direction/pair.hpp"

namespace causant {

std::vector<double> evidence_of(const Sample& sample, const Sample& normal, const Context& context);

}  // namespace causant
