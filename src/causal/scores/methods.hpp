// The searches by score, as rows of the table of searches.
#pragma once

#include "causal/discovery/search.hpp"

namespace causant {

SearchMethod ges_method();
SearchMethod boss_method();

}  // namespace causant
