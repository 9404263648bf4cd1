// The bootstrap of an analysis's own search.
#pragma once

#include "causal/discovery/search.hpp"

namespace causant {

// Sets `stability`, if `settings` asks for resamples. `nodes` and `searching` are what the search
// was given, and `screening` what the screen was, which has a block if the rows are in time.
void report_stability(const Table& nodes, const SearchMethod& search, Options searching,
                      const Options& screening, const Settings& settings, Result& result);

}  // namespace causant
