// Which unshielded triples x - middle - y are colliders. Every set of x's or of y's neighbours
// that separates them has a vote, so the answer does not hang on which was found first.
#pragma once

#include <optional>

#include "causal/discovery/skeleton.hpp"
#include "graph/orientation.hpp"

namespace causant {

struct TripleVotes {
  std::vector<Triple> colliders;
  std::set<Triple> ambiguous;  // Also when no set separates the ends.
};

// Repeats none of the adjacency search's tests, adds its own to the skeleton's effort, and passes
// over triples with an untested edge. With hidden causes a pair may have no separating set among
// its neighbours; then the one that removed its edge decides.
TripleVotes vote_on_triples(Skeleton& skeleton, const SearchTask& task, bool allows_hidden = false);

// The same vote, with hidden causes, on a middle node that may be far from x.
std::optional<bool> vote_on_node(Triple triple, Skeleton& skeleton, const SearchTask& task);

}  // namespace causant
