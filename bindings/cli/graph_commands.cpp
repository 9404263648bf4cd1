// The commands that learn and examine causal graphs.
#include "invocation.hpp"
#include "reports.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

void print_with_graph(const Invocation& invocation, const causant_data* data, const Result& result,
                      const causant_graph* graph, const std::function<std::string()>& report) {
  invocation.print_for_table(data, result, report, invocation.text("dot") == "-");
  if (invocation.has("dot"))
    write_output(invocation.text("dot"), buffer_text(causant_graph_to_dot, graph));
}

void check_outputs(const Invocation& invocation) {
  if (invocation.has("json") && invocation.text("dot") == "-") {
    throw Failure(kBadUsage, "--json and --dot - cannot share standard output");
  }
}

void analyze(Invocation& invocation) {
  check_outputs(invocation);
  if (invocation.has("stream")) return run_streamed(invocation);
  const int64_t top = invocation.count("top", kUsualTop);
  const Data data = invocation.read(invocation.text("table"));
  const Options options = invocation.options();
  // An analysis keeps a column that the user named, even if it looks like an identifier.
  if (invocation.typed_options().contains("columns")) {
    const Result table = Result::of(causant_data_describe, data.get());
    set_list(options.get(), "columns", table.inner("columns").texts("name"));
  }
  const Result result = Result::of(causant_data_analyze, data.get(), options.get());
  const auto graph = make<causant_graph>(causant_result_graph, result.handle(), "graph");
  print_with_graph(invocation, data.get(), result, graph.get(), [&] {
    return pair_report(result, "dependences", result.text("measure"), top) +
           graph_report(result, result.text("search")) + suggestion_report(result);
  });
}

void discover(Invocation& invocation) {
  check_outputs(invocation);
  const Data data = invocation.read(invocation.text("table"));
  const auto graph = make<causant_graph>(causant_graph_discover, data.get(), invocation.method(),
                                         invocation.options().get());
  const Result result = Result::of(causant_graph_describe, graph.get());
  print_with_graph(invocation, data.get(), result, graph.get(),
                   [&] { return graph_report(result, result.text("method")); });
}

}  // namespace

Commands graph_commands() {
  const Parameter dot = {"--dot", Parameter::kOutput,
                         "Write the graph for Graphviz; - prints it alone"};
  return {
      {"analyze",
       "Rank a table's dependences and learn its causal graph",
       "table.csv --categorical origin --na Insulin=0 --dot graph.dot",
       {table_parameter(), json_parameter(), dot, top_parameter(), stream_parameter()},
       analyze},
      {"discover", "Learn a causal graph", "table.csv --test fisher_z --alpha 0.01",
       table_parameters() + Parameters{dot}, discover},
  };
}

}  // namespace cli
