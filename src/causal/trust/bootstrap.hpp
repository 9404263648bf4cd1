// How often a search finds each edge in resampled data.
#pragma once

#include "base/result.hpp"
#include "base/settings.hpp"
#include "base/table.hpp"

namespace causant {

// Its own. Any other option is the search's.
OptionSpecs bootstrap_options();

// causant/graph_trust.h lists the keys.
Result bootstrap_edges(const Table& data, std::string_view method, const Options& options);

}  // namespace causant
