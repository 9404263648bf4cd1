// The adjacency search of PC-stable (Colombo and Maathuis): every test at one depth sees the
// neighbours that the depth began with, so the order of the tests cannot matter.
#pragma once

#include <limits>

#include "causal/discovery/inquiry.hpp"
#include "numeric/matrix.hpp"

namespace causant {

struct SearchLimits {
  double alpha = 0.05;
  std::size_t max_depth = std::numeric_limits<std::size_t>::max();

  bool separates(const Verdict& verdict) const {
    return !verdict.lacks_rows() && verdict.tail.p > alpha;
  }
};

// What the tests said of one pair.
struct PairEvidence {
  // The test with the largest p-value. It lacks rows only if every test did.
  Verdict verdict{.rows_needed = 1};
  bool is_separated = false;
  // If separated: that test's set, and the others of its size that were tried, each followed by
  // whether it separated too.
  Nodes given;
  std::vector<std::uint32_t> also_tried;
};

struct Skeleton {
  Graph graph;
  std::vector<PairEvidence> pairs;
  Matrix marginal_log_p;  // Of each pair given nothing.
  Effort effort;
  // The edges that max_depth spared from further tests.
  std::size_t unfinished_edges = 0;

  static std::size_t pair_index(Node a, Node b) {
    return std::max(a, b) * (std::max(a, b) - 1) / 2 + std::min(a, b);
  }
  const PairEvidence& evidence(Node a, Node b) const { return pairs[pair_index(a, b)]; }
  // Such a pair keeps its edge, which is evidence of nothing.
  bool is_untested(Node a, Node b) const { return evidence(a, b).verdict.lacks_rows(); }
};

Skeleton find_skeleton(const std::vector<std::string>& names, const Independences& independences,
                       const SearchLimits& limits, const Context& context);

}  // namespace causant
