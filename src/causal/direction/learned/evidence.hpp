// What the classical methods and the margins say of a pair, as numbers for a network.
#pragma once

#include "base/context.hpp"
#include "causal/direction/pair.hpp"

namespace causant::direction {

// Saved classifiers depend on the meaning and order of these: change them with a new version.
inline constexpr std::size_t kEvidenceCount = 71;

// kEvidenceCount numbers for the forward hypothesis, then as many for the backward. None depends
// on the sign with which a variable is measured, but for the placing of knots among ties.
std::vector<double> evidence_of(const Pair& pair, const Context& context);

}  // namespace causant::direction
