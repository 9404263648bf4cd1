// The PC search (Spirtes and Glymour), in a form that no order of the columns affects.
#pragma once

#include "causal/discovery/colliders.hpp"
#include "causal/discovery/search.hpp"

namespace causant {

struct PcOutcome {
  Graph cpdag;
  Skeleton skeleton;
  TripleVotes votes;
  std::vector<Conflict> conflicts;
};

PcOutcome run_pc(const std::vector<std::string>& names, const Independences& independences,
                 const SearchLimits& limits, ColliderRule rule, const Context& context);

SearchMethod pc_method();

}  // namespace causant
