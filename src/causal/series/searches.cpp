#include "causal/discovery/search.hpp"

namespace causant {

std::vector<SearchMethod> series_searches() { return {}; }

}  // namespace causant
