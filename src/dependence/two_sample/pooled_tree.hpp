// The minimum spanning tree of the pooled rows, and a walk that lays it out along a line.
#pragma once

#include "dependence/two_sample/samples.hpp"
#include "numeric/spanning_tree.hpp"

namespace causant::two_samples {

// Equal rows form a chain, so that the tree of one column is its sorted order.
std::vector<SpanningEdge> pooled_tree(const Samples& samples, const Context& context);

// Friedman and Rafsky's height-directed preorder: from an end of a longest path, each node and then
// its subtrees from the lowest to the highest. Of equal heights, the shorter edge goes first.
Array<Row> height_directed_preorder(std::span<const SpanningEdge> tree);

}  // namespace causant::two_samples
