// A node's Markov blanket: the fewest nodes given which it is independent of all the others.
#pragma once

#include "causal/discovery/tested_search.hpp"

namespace causant {

struct Blanket {
  Nodes members;
  // Of each node against the target, given the other members. All are separated but the members and
  // those that could not be tested. `given` is left empty.
  std::vector<PairEvidence> evidence;
};

// IAMB (Tsamardinos, Aliferis and Statnikov): adds the most dependent node until none is, drops the
// least dependent member until all are, and repeats. The `required` are members throughout.
Blanket find_blanket(Node target, const Nodes& required, const SearchTask& task, Effort& effort);

SearchMethod blanket_method();

}  // namespace causant
