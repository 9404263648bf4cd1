// With hidden causes, two nodes may be separated only by a set that reaches beyond the neighbours
// of both. These are the further tests that FCI and RFCI make for that.
#pragma once

#include "causal/discovery/skeleton.hpp"

namespace causant {

// FCI's: tries the subsets of each edge's Possible-D-Sep set, which finds every such separation.
void separate_by_possible_d_sep(Skeleton& skeleton, const SearchTask& task);

// RFCI's (Colombo, Maathuis, Kalisch and Richardson): only the tests without which a mark might be
// wrong. Each removes the edges that fail.
class EdgeChecks {
 public:
  EdgeChecks(Skeleton& skeleton, const SearchTask& task) : skeleton_(skeleton), task_(task) {}

  // Tests both edges of each unshielded triple given the set that separates its ends.
  void check_triples();
  // Tests each edge of a discriminating path given the subsets of the set that separates its ends.
  // Returns whether all are left.
  bool check_path(const Nodes& path);

 private:
  Skeleton& skeleton_;
  const SearchTask& task_;
  std::set<Question> asked_;
  std::set<Question> exhausted_;  // With all their subsets.
};

}  // namespace causant
