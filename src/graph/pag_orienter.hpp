// Replacing the circles of a PAG. As in Orienter, marks are added a batch at a time and those that
// clash are all left out: no order of the nodes decides, and no arrowhead points back at an
// ancestor.
#pragma once

#include <array>

#include "graph/constraints.hpp"
#include "graph/pag_rules.hpp"

namespace causant {

// The same edges, each as "o-o".
Graph with_circles(const Graph& graph);

class PagOrienter {
 public:
  PagOrienter(Graph& pag, const std::set<Triple>& ambiguous, const Context& context)
      : pag_(pag), ambiguous_(ambiguous), context_(context) {}

  // Call it first. A required edge becomes "-->", and a forbidden cause gets an arrowhead.
  void add_knowledge(const Constraints& knowledge);
  void add_colliders(std::span<const Triple> colliders);
  // Until none applies. Rules 5 to 7 concern selection alone.
  void apply_rules(const PathJudge& judge, bool allows_selection = true);

  const std::vector<Conflict>& conflicts() const { return conflicts_; }
  // The circles that each rule replaced.
  const std::array<std::size_t, kPagRules>& rule_counts() const { return rule_counts_; }

 private:
  // Returns the number of circles replaced.
  std::size_t add_markings(const std::set<Marking>& markings, bool is_known = false);
  void leave_out_cycles(const std::vector<Arrow>& changed);
  void leave_out(Arrow arrow, const char* reason);
  std::set<Marking> implied_by(int rule, const PathJudge& judge) const;

  Graph& pag_;
  const std::set<Triple>& ambiguous_;
  const Context& context_;
  std::set<Arrow> frozen_;  // Both ways round.
  std::vector<Conflict> conflicts_;
  std::array<std::size_t, kPagRules> rule_counts_{};
};

}  // namespace causant
