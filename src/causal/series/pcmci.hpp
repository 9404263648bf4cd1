// What PCMCI and PCMCI+ share.
#pragma once

#include "causal/series/link_tests.hpp"

namespace causant::series {

OptionSpecs pcmci_options();

// Their first stage: for each series, a superset of its parents in the past.
std::vector<Nodes> select_lagged_parents(const Window& window, LinkTests& tests, std::size_t lags,
                                         double alpha);

}  // namespace causant::series
