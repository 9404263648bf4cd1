// What background knowledge says of a causal order.
#pragma once

#include "graph/constraints.hpp"

namespace causant {

enum class OrderEnd { first, last };

// Those of the nodes not yet placed that may come first, or last, among them: never none. Required
// edges decide before tiers, with which a chain through a node of no tier can disagree.
Nodes free_to_come(OrderEnd end, const Nodes& remaining, const Constraints& knowledge);

}  // namespace causant
