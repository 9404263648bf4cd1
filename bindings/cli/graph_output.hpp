// Where --dot, --output and --format send a graph.
#pragma once

#include "invocation.hpp"

namespace cli {

// Whether a graph or a page goes to standard output, in place of the text. Refuses two that would.
bool prints_graph(const Invocation& invocation);
// By --output and --format; with neither, as Tetrad's text on standard output.
void write_graph(const Invocation& invocation, const causant_graph* graph);
// Only where a flag asks for it.
void write_graph_if_asked(const Invocation& invocation, const causant_graph* graph);

}  // namespace cli
