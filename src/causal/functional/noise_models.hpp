// What the searches for models with noise share.
#pragma once

#include <map>

#include "causal/discovery/search.hpp"
#include "numeric/distributions.hpp"

namespace causant {

// Fails on a categorical column that varies, naming it.
void require_numbers(const Table& table, std::string_view method);
// The same, but a categorical column passes if the knowledge leaves it no parent.
void require_numeric_effects(const Table& table, const Constraints& knowledge,
                             std::string_view method);

// A DAG whose edges were each tested, given the effect's other parents.
struct TestedDag {
  // For each node, the tail of each parent's test.
  std::vector<std::map<Node, Tail>> families;

  // Writes the keys kind, order and edges, each edge with its p_value and log_p_value.
  Graph describe(const std::vector<std::string>& names, const Nodes& order,
                 Result& description) const;
};

// Writes the keys kind and order.
void describe_order(const Graph& dag, const Nodes& order, Result& description);

// Removes the parent with the largest p-value while that exceeds `alpha`, but no required one.
// test(parent, others) asks whether a parent matters beside the others.
std::map<Node, Tail> pruned_parents(Node child, Nodes parents, double alpha,
                                    const Constraints& knowledge,
                                    const std::function<Tail(Node, const Nodes&)>& test);

}  // namespace causant
