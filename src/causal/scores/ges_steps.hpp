// The steps from one equivalence class to a neighbouring one.
#pragma once

#include <optional>

#include "causal/scores/ges.hpp"

namespace causant {

enum class GesPhase { insert, remove, turn };

// Inserts x --> y, removes the edge from x to y, or turns y --> x round, in a DAG of the class
// where y's parents are those it has in all of them and `clique`.
struct GesStep {
  double gain;
  Node x;
  Node y;
  Nodes clique;
};

// The steps at y that raise the score, best first. They depend only on the edges at y and at its
// neighbours; the condition on paths is left to take_step.
std::vector<GesStep> improving_steps(const ScoreProblem& problem, GesPhase phase, const Graph& pdag,
                                     Node y);

// The cliques among y's undirected neighbours can be exponentially many. Past a few hundred, the
// steps use only one nested series of them.
bool tries_every_step(const Graph& pdag, Node y);

// A DAG of the class that the step leads to, if it is valid.
std::optional<Graph> take_step(GesPhase phase, const Graph& pdag, const GesStep& step);

}  // namespace causant
