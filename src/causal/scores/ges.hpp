// Greedy equivalence search (Chickering 2002), with the turning phase of Hauser and Bühlmann.
#pragma once

#include "base/result.hpp"
#include "causal/scores/family_score.hpp"
#include "graph/constraints.hpp"

namespace causant {

// What a search by score may do. Ties go by position, so put the nodes in name order.
struct ScoreProblem {
  const std::vector<std::string>& names;
  const FamilyScore& score;
  const Constraints& knowledge;
  const Context& context;
  std::size_t max_parents = SIZE_MAX;
};

// One DAG of the class where the search ends; describe_class gives the class. It inserts, then
// removes, and with `turns` then turns edges and repeats all three until none helps.
Graph run_ges(const ScoreProblem& problem, bool turns = true);

// The same from the class of a DAG that obeys the knowledge, starting with the removals.
Graph run_ges_from(const ScoreProblem& problem, Graph dag);

// The DAG's equivalence class, with the edges directed that the knowledge decides.
Graph class_of(const Graph& dag, const ScoreProblem& problem);

// Returns class_of(dag), and writes the keys kind, score and edges, each edge with its gain.
Graph describe_class(const Graph& dag, const ScoreProblem& problem, Result& description);

}  // namespace causant
