// What a search by conditional tests finds, and the part of a skeleton that may be directed.
#pragma once

#include "causal/discovery/colliders.hpp"

namespace causant {

struct SearchOutcome {
  Graph graph;
  Skeleton skeleton;
  TripleVotes votes = {};
  std::vector<Conflict> conflicts = {};
};

// An untested edge may or may not be there, so the rules can use neither the edge nor its absence.
struct TestedPart {
  TestedPart(const Skeleton& skeleton, std::set<Triple> ambiguous, Mark open_mark,
             const Context& context);

  // Adds the untested edges to the graph, once the rules are done.
  void restore_untested();

  Mark open_mark;  // At both ends of every edge, at first.
  Graph graph;
  std::set<Triple> undecided;  // The ambiguous triples, and those whose ends are untested.
  std::vector<std::pair<Node, Node>> untested;
};

}  // namespace causant
