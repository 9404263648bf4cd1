// The best order score search (Andrews, Ramsey, Sanchez-Romero, Camchong and Kummerfeld 2023).
#pragma once

#include "causal/scores/ges.hpp"

namespace causant {

// Moves one node at a time to its best place in the order, until none moves, and returns the DAG
// that the order then gives. `order` has the required parents before their children.
Graph improve_order(const ScoreProblem& problem, const Nodes& order);

// The best of so many `starts`, the first by name and the others at random, then improved by the
// steps of GES. One DAG of the class, as from run_ges.
Graph run_boss(const ScoreProblem& problem, std::size_t starts);

}  // namespace causant
