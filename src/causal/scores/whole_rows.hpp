// The rows that a search can use when it fits one model to all the columns.
#pragma once

#include "causal/discovery/search.hpp"

namespace causant {

// The rows with no missing cell; fails with fewer than `fewest`. Writes the keys n, dropped_rows
// and an empty bounds, and warns of what the dropping cost.
Table whole_rows(const SearchInput& input, std::size_t fewest, Result& description);

// Warns that a column is a function of others, with no noise.
void warn_of_exact_fit(const Graph& dag, Node effect, Result& description);

}  // namespace causant
