// Warnings that a learned graph is not borne out by its own tests.
#pragma once

#include "base/result.hpp"
#include "causal/discovery/skeleton.hpp"
#include "graph/orientation.hpp"

namespace causant {

// Tests that could not be made, and many that were only rough.
void warn_of_too_few_rows(const Effort& effort, std::size_t untested_edges, Result& description);

// Required edges that a test would have removed.
void warn_of_unsupported_edges(const Graph& graph, const Skeleton& skeleton, Result& description);

// A graph says that nodes with no path between them are independent. Where they clearly are not,
// it has lost a real edge.
void warn_of_missing_paths(const Skeleton& skeleton, const SearchLimits& limits,
                           Result& description);

// A few conflicts come from chance errors of the tests. Many put the other arrows in doubt too.
void warn_of_many_conflicts(const Graph& graph, std::span<const Conflict> conflicts,
                            Result& description);

}  // namespace causant
