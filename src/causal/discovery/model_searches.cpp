#include "causal/discovery/search.hpp"
#include "causal/functional/methods.hpp"
#include "causal/scores/methods.hpp"

namespace causant {

std::vector<SearchMethod> model_searches() {
  return {ges_method(), boss_method(),  lingam_graph_method(),
          cam_method(), resit_method(), rcc_graph_method()};
}

}  // namespace causant
