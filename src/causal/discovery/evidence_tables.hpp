// The tables in which a constraint-based search shows its evidence. causant/graph.h lists the keys.
#pragma once

#include "causal/discovery/search.hpp"
#include "causal/discovery/skeleton.hpp"
#include "graph/orientation.hpp"

namespace causant {

using EvidenceOf = std::function<const PairEvidence&(Node, Node)>;

// A pair with no edge.
struct Removal {
  Node x;
  Node y;
  const PairEvidence* evidence;
};

// Sets `edges`.
void describe_edges(const Graph& graph, const EvidenceOf& evidence_of, Result& description);
// Sets `removed`, and warns if any removal is unreliable.
void describe_removals(const std::vector<std::string>& names, const std::vector<Removal>& rows,
                       const Relations& relations, Result& description);
// Sets `conflicts` and `ambiguous`.
void describe_doubts(const Graph& graph, std::span<const Conflict> conflicts,
                     const std::set<Triple>& ambiguous, Result& description);

}  // namespace causant
