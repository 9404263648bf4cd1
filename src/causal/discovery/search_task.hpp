// What every step of a search by conditional tests works from.
#pragma once

#include <limits>

#include "causal/discovery/independences.hpp"
#include "graph/constraints.hpp"

namespace causant {

enum class ColliderRule {
  majority,      // A collider if under half of the sets hold the middle; ambiguous at half.
  conservative,  // A collider if none holds it; ambiguous unless none or all do.
  single         // The set that removed the edge decides alone.
};

struct SearchLimits {
  double alpha = 0.05;
  std::size_t max_depth = std::numeric_limits<std::size_t>::max();
  ColliderRule colliders = ColliderRule::majority;
  // Sets are drawn from all the other nodes, and not only from a pair's neighbours.
  bool tries_every_set = false;

  bool separates(const Verdict& verdict) const {
    return !verdict.lacks_rows() && verdict.tail.p > alpha;
  }
};

struct SearchTask {
  std::vector<std::string> names;
  const Independences& independences;
  SearchLimits limits;
  const Constraints& knowledge;
  const Context& context;
};

}  // namespace causant
