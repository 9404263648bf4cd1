// A suggested direction for each edge that a graph leaves open.
#pragma once

#include "causal/direction/judge.hpp"
#include "graph/constraints.hpp"

namespace causant::direction {

// Each edge is judged on at most so many rows, drawn at random.
inline constexpr std::size_t kMostSuggestionRows = 6000;

// One record for each "---" edge, the surest first: from, to, suggested, score, probability, n and
// reason. Together the suggested arrows make no cycle, no new collider and nothing that the
// knowledge forbids. The graph's nodes are columns of `table`.
Result suggestions(const Graph& graph, const Table& table, const Judge& judge,
                   const Constraints& knowledge, const Context& context);

}  // namespace causant::direction
