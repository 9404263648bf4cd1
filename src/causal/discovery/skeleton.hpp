// The adjacency search of PC-stable (Colombo and Maathuis): every test at one depth sees the
// neighbours that the depth began with, so the order of the tests cannot matter.
#pragma once

#include <algorithm>

#include "causal/discovery/inquiry.hpp"
#include "causal/discovery/search_task.hpp"
#include "numeric/matrix.hpp"

namespace causant {

// What the tests said of one pair.
struct PairEvidence {
  // The test with the largest p-value. It lacks rows only if every test did.
  Verdict verdict{.rows_needed = 1};
  bool is_separated = false;
  // The knowledge decides on the edge: a required one is tested but kept, and a forbidden one is
  // never tested.
  bool is_known = false;
  // max_depth spared it from further tests.
  bool is_unfinished = false;
  // That test's set is all the other nodes, which `given` does not list.
  bool is_given_all = false;
  // If separated: that test's set, and the others of its size that were tried, each followed by
  // whether it separated too.
  Nodes given;
  std::vector<std::uint32_t> also_tried;

  // Such a pair keeps its edge, which is evidence of nothing.
  bool is_untested() const { return verdict.lacks_rows() && !is_known; }
  bool has_given(Node node) const { return std::ranges::binary_search(given, node); }
};

struct Skeleton {
  // Before any test: with every edge that the knowledge allows.
  explicit Skeleton(const SearchTask& task);

  Graph graph;
  std::vector<PairEvidence> pairs;
  Matrix marginal_log_p;  // Of each pair given nothing.
  Effort effort;

  static std::size_t pair_index(Node a, Node b) {
    return std::max(a, b) * (std::max(a, b) - 1) / 2 + std::min(a, b);
  }
  const PairEvidence& evidence(Node a, Node b) const { return pairs[pair_index(a, b)]; }
  PairEvidence& evidence(Node a, Node b) { return pairs[pair_index(a, b)]; }
  bool is_untested(Node a, Node b) const { return evidence(a, b).is_untested(); }
  // Whether the adjacency search has tried the set on the edge, or had no need to.
  bool has_tried(Node a, Node b, Columns given) const;
  std::size_t unfinished_edges() const;
  // Removes the edges that are separated and not required. Returns whether there were any.
  bool drop_separated();
};

Skeleton find_skeleton(const SearchTask& task);

// The nodes from which the adjacency search draws sets for the edges at `node`.
Nodes pool_of(Node node, const Graph& graph, const SearchLimits& limits);

// An edge, and the nodes from which to draw further sets for it.
struct Pool {
  Node x;
  Node y;
  Nodes nodes;
};

// Removes each edge that a subset of its pool separates, trying the smallest first. No edge may
// come twice. Returns whether any was removed.
bool separate_within(std::vector<Pool> pools, Skeleton& skeleton, const SearchTask& task);

}  // namespace causant
