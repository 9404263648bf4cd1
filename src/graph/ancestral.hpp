// Graphs with hidden causes and selection: maximal ancestral graphs (MAGs; Richardson and Spirtes)
// and their equivalence classes (PAGs). A tail at a on the edge to b says that a is an ancestor of
// b or of a selected node, and an arrowhead that it is neither.
#pragma once

#include <optional>

#include "base/context.hpp"
#include "graph/graph.hpp"

namespace causant {

// Whether `given`, which holds neither x nor y, blocks every path between them.
bool m_separated(const Graph& mag_or_dag, Node x, Node y, std::span<const Node> given);

// Why the graph is not a MAG, such as "the cycle a --> b --> a"; empty if it is one. A DAG is one.
std::string mag_fault(const Graph& graph);

// The MAG over the other nodes, in their order, when the `hidden` ones are not seen and rows are
// kept according to the `selected` ones.
Graph mag_of(const Graph& dag, std::span<const Node> hidden, std::span<const Node> selected = {});

// A mark is a circle unless every equivalent MAG shares it. Fails unless the graph is a MAG.
Graph pag_of(const Graph& mag, const Context& context);

// One member of the class, with no "<->" or "---" edge beyond the PAG's own. Ties go by name. A
// graph learned from contradictory tests may have none.
std::optional<Graph> mag_in(const Graph& pag);

}  // namespace causant
