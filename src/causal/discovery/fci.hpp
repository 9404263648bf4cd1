// Searches that allow hidden causes and selection: FCI (Spirtes, Meek and Richardson) with Zhang's
// rules, and RFCI, which makes fewer tests and may keep a few more edges.
#pragma once

#include "causal/discovery/tested_search.hpp"
#include "graph/pag_orienter.hpp"

namespace causant {

struct PagOutcome : SearchOutcome {
  std::array<std::size_t, kPagRules> rule_counts;
};

PagOutcome run_fci(const SearchTask& task, bool allows_selection);
PagOutcome run_rfci(const SearchTask& task, bool allows_selection);

SearchMethod fci_method();
SearchMethod rfci_method();

}  // namespace causant
