#include "causal/discovery/search.hpp"

namespace causant {

std::vector<SearchMethod> model_searches() { return {}; }

}  // namespace causant
