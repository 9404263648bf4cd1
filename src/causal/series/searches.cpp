#include "causal/series/window.hpp"

namespace causant {

std::vector<SearchMethod> series_searches() {
  return {series::pcmci_method(), series::pcmci_plus_method(), series::var_lingam_method(),
          series::timino_method()};
}

}  // namespace causant
