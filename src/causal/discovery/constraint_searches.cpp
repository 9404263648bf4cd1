#include "causal/discovery/pc.hpp"

namespace causant {

std::vector<SearchMethod> constraint_searches() { return {pc_method()}; }

}  // namespace causant
