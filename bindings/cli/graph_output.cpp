#include "graph_output.hpp"

#include "terminal.hpp"

namespace cli {
namespace {

bool asks_for_graph(const Invocation& invocation) {
  return invocation.has("output") || invocation.has("format");
}

}  // namespace

bool prints_graph(const Invocation& invocation) {
  const int printed = (invocation.text("dot") == "-") + (invocation.text("report") == "-") +
                      (asks_for_graph(invocation) && invocation.output() == "-");
  if (invocation.has("json") + printed > 1) {
    throw Failure(
        kBadUsage,
        "--json, --dot -, --report - and a graph's --format cannot share standard output");
  }
  return printed > 0;
}

void write_graph(const Invocation& invocation, const causant_graph* graph) {
  const std::string format = invocation.text("format");
  if (invocation.output() == "-") {
    return write_output(
        "-", buffer_text(causant_graph_to_text, graph, format.empty() ? "tetrad" : format.c_str()));
  }
  call(causant_graph_write, graph, invocation.output().c_str(),
       format.empty() ? nullptr : format.c_str());
}

void write_graph_if_asked(const Invocation& invocation, const causant_graph* graph) {
  if (invocation.has("dot"))
    write_output(invocation.text("dot"), buffer_text(causant_graph_to_text, graph, "dot"));
  if (asks_for_graph(invocation)) write_graph(invocation, graph);
}

}  // namespace cli
