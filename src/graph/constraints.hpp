// Background knowledge as a search sees it: by node, and already checked for contradictions.
#pragma once

#include <set>

#include "graph/graph.hpp"

namespace causant {

struct Constraints {
  using Arrows = std::set<std::pair<Node, Node>>;
  static constexpr std::size_t kNoTier = SIZE_MAX;

  // Each from cause to effect. The required ones form no cycle, and none is forbidden.
  Arrows required;
  Arrows forbidden;
  // Each node's tier; empty if there are none. No node causes one of an earlier tier.
  std::vector<std::size_t> tiers;
  // The tiers with no edges inside them.
  std::set<std::size_t> sealed_tiers;

  bool empty() const { return required.empty() && forbidden.empty() && tiers.empty(); }
  bool is_required(Node from, Node to) const { return required.contains({from, to}); }
  bool is_earlier(Node a, Node b) const {
    return !tiers.empty() && tiers[b] != kNoTier && tiers[a] < tiers[b];
  }
  // For any reason: by name, by tier, or because the opposite arrow is required.
  bool is_forbidden(Node from, Node to) const {
    return forbidden.contains({from, to}) || is_required(to, from) || is_earlier(to, from) ||
           (!tiers.empty() && tiers[from] == tiers[to] && sealed_tiers.contains(tiers[from]));
  }
  bool must_be_adjacent(Node a, Node b) const { return is_required(a, b) || is_required(b, a); }
  bool may_be_adjacent(Node a, Node b) const { return !is_forbidden(a, b) || !is_forbidden(b, a); }
};

}  // namespace causant
