// The tables in which a constraint-based search shows its evidence. causant/graph.h lists the keys.
#pragma once

#include "causal/discovery/search.hpp"
#include "causal/discovery/skeleton.hpp"
#include "graph/orientation.hpp"

namespace causant {

// Sets `edges`.
void describe_edges(const Graph& graph, const Skeleton& skeleton, Result& description);
// Sets `removed`, and warns if any removal is unreliable.
void describe_removals(const Skeleton& skeleton, const Relations& relations, Result& description);
// Sets `conflicts` and `ambiguous`.
void describe_doubts(const Graph& graph, std::span<const Conflict> conflicts,
                     const std::set<Triple>& ambiguous, Result& description);

}  // namespace causant
