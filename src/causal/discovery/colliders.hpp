// Which unshielded triples x - middle - y are colliders. Every set of x's or of y's neighbours
// that separates them has a vote, so the answer does not hang on which was found first.
#pragma once

#include "causal/discovery/skeleton.hpp"
#include "graph/orientation.hpp"

namespace causant {

enum class ColliderRule {
  majority,     // A collider if under half of the sets hold the middle; ambiguous at half.
  conservative  // A collider if none holds it; ambiguous unless none or all do.
};

struct TripleVotes {
  std::vector<Triple> colliders;
  std::set<Triple> ambiguous;  // Also when no set separates the ends.
  Effort effort;
};

// Repeats none of the skeleton's tests, and passes over triples with an untested edge.
TripleVotes vote_on_triples(const Skeleton& skeleton, const Independences& independences,
                            const SearchLimits& limits, ColliderRule rule, const Context& context);

}  // namespace causant
