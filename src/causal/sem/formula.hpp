// Mechanisms that are written down.
#pragma once

#include "causal/sem/mechanism.hpp"

namespace causant::sem {

// The mechanism of `node`, one of the `nodes`, which need no rows. A node with labels takes
// `categorical(label: weight, ...)` or one label.
MechanismPtr formula_mechanism(std::string formula, const Column& node, const Table& nodes);

}  // namespace causant::sem
