#include "causal/functional/precedence.hpp"

#include <algorithm>

namespace causant {

Nodes free_to_come(OrderEnd end, const Nodes& remaining, const Constraints& knowledge) {
  if (knowledge.empty()) return remaining;
  const auto unblocked = [&](Nodes nodes, const auto& precedes) {
    std::erase_if(nodes, [&](Node node) {
      return std::ranges::any_of(remaining, [&](Node other) {
        return end == OrderEnd::first ? precedes(other, node) : precedes(node, other);
      });
    });
    return nodes;
  };
  const Nodes by_edges =
      unblocked(remaining, [&](Node a, Node b) { return knowledge.is_required(a, b); });
  const Nodes by_tiers =
      unblocked(by_edges, [&](Node a, Node b) { return knowledge.is_earlier(a, b); });
  return by_tiers.empty() ? by_edges : by_tiers;
}

}  // namespace causant
