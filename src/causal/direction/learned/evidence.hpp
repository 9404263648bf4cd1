// What the classical methods and the margins say of one hypothesis, as numbers for a network.
#pragma once

#include "base/context.hpp"
#include "causal/direction/pair.hpp"

namespace causant::direction {

std::vector<double> evidence_of(const Sample& sample, const Sample& normal, const Context& context);

inline constexpr std::size_t kEvidenceCount = 64;
std::vector<double> evidence_of(const Pair& pair, const Context& context);
}  // namespace causant::direction
