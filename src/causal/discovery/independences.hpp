// All that a constraint-based search knows of the data.
#pragma once

#include "dependence/conditional/conditional_test.hpp"
#include "graph/graph.hpp"

namespace causant {

class Independences {
 public:
  virtual ~Independences() = default;
  // Tests x ⊥ y given a set. Searches pass x < y, and the set in increasing order. Thread-safe.
  virtual Verdict test(Node x, Node y, Columns given, const Context& context) const = 0;
  // As ConditionalTest::shares_work_by_set.
  virtual bool shares_work_by_set() const { return false; }
};

}  // namespace causant
