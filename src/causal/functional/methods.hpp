// The searches that direct every edge from the form of its mechanism, as rows of the table of
// searches.
#pragma once

#include "causal/discovery/search.hpp"

namespace causant {

SearchMethod lingam_graph_method();
SearchMethod cam_method();
SearchMethod resit_method();
SearchMethod rcc_graph_method();

}  // namespace causant
