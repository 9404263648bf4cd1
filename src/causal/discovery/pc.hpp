// The PC search (Spirtes and Glymour), in a form that no order of the columns affects, and the
// exhaustive search that it shortens: IC (Verma and Pearl), or SGS.
#pragma once

#include "causal/discovery/tested_search.hpp"

namespace causant {

// SGS if the task's limits try every set.
SearchOutcome run_pc(const SearchTask& task);

SearchMethod pc_method();
SearchMethod sgs_method();

}  // namespace causant
