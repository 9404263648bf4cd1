#include "causal/discovery/blanket.hpp"
#include "causal/discovery/fci.hpp"
#include "causal/discovery/kcl.hpp"
#include "causal/discovery/pc.hpp"
#include "causal/discovery/undirected.hpp"

namespace causant {

std::vector<SearchMethod> constraint_searches() {
  return {pc_method(),  sgs_method(),        fci_method(),    rfci_method(),
          kcl_method(), undirected_method(), blanket_method()};
}

}  // namespace causant
