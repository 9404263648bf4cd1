// The Euclidean minimum spanning tree, by Prim's algorithm: n² steps in O(n) memory.
#pragma once

#include "base/context.hpp"
#include "numeric/matrix.hpp"

namespace causant {

struct SpanningEdge {
  Row from;
  Row to;
  double squared_length;
};

// Of the rows of `points`. Rows of different `groups`, unless that is empty, have `group_gap` added
// to their squared distance. Among equally short trees, the order of the rows decides.
std::vector<SpanningEdge> minimum_spanning_tree(Matrix points, std::span<const double> groups,
                                                double group_gap, const Context& context);

}  // namespace causant
