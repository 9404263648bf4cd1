// The commands that learn and examine causal graphs.
#include "graph_output.hpp"
#include "graph_reports.hpp"
#include "invocation.hpp"
#include "record_columns.hpp"
#include "report/page.hpp"
#include "reports.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

using Graph = Owned<causant_graph>;

// Before the search, so that no work is lost to a slip.
void check_outputs(const Invocation& invocation) {
  prints_graph(invocation);
  if (!invocation.has("format")) return;
  const Graph empty =
      make<causant_graph>(causant_graph_create, nullptr, 0, nullptr, nullptr, nullptr, 0, nullptr);
  buffer_text(causant_graph_to_text, empty.get(), invocation.text("format").c_str());
}

void print_with_graph(const Invocation& invocation, const Result& result,
                      const causant_graph* graph, const std::function<std::string()>& report) {
  invocation.print_cautiously(result, report, prints_graph(invocation));
  write_graph_if_asked(invocation, graph);
}

Graph read_graph(const Invocation& invocation, const std::string& parameter) {
  return make<causant_graph>(causant_graph_read, invocation.text(parameter).c_str());
}

void analyze(Invocation& invocation) {
  check_outputs(invocation);
  const bool prints_stability = invocation.typed_options().contains("resamples");
  if (invocation.has("report")) prepare_page(invocation);
  if (invocation.has("stream")) return run_streamed(invocation);
  const int64_t top = invocation.count("top", kUsualTop);
  const Data data = invocation.read(invocation.text("table"));
  const Result result = Result::of(causant_data_analyze, data.get(), invocation.options().get());
  const auto graph = make<causant_graph>(causant_result_graph, result.handle(), "graph");
  // Before the text, whose reader may close the pipe.
  if (invocation.has("report"))
    write_output(invocation.text("report"), page_of(invocation, data.get(), result));
  print_with_graph(invocation, result, graph.get(), [&] {
    return pair_report(result, "dependences", result.text("measure"), top) +
           graph_report(result, result.text("search")) + suggestion_report(result) +
           (prints_stability && result.has("stability")
                ? bootstrap_report(result.inner("stability"))
                : "");
  });
}

void discover(Invocation& invocation) {
  check_outputs(invocation);
  const Data data = invocation.read(invocation.text("table"));
  const auto graph = make<causant_graph>(causant_graph_discover, data.get(), invocation.method(),
                                         invocation.options().get());
  const Result result = Result::of(causant_graph_describe, graph.get());
  print_with_graph(invocation, result, graph.get(),
                   [&] { return graph_report(result, result.text("method")); });
}

void bootstrap(Invocation& invocation) {
  const Data data = invocation.read(invocation.text("table"));
  const Result result = Result::of(causant_graph_bootstrap, data.get(), invocation.method(),
                                   invocation.options().get());
  invocation.print_cautiously(result, [&] { return bootstrap_report(result); });
}

void check(Invocation& invocation) {
  const Graph graph = read_graph(invocation, "graph");
  const Data data = invocation.read(invocation.text("table"));
  const Result result =
      Result::of(causant_graph_check, graph.get(), data.get(), invocation.options().get());
  invocation.print_cautiously(result, [&] { return check_report(result); });
}

void convert(Invocation& invocation) {
  Graph graph = read_graph(invocation, "graph");
  if (invocation.has("to")) {
    graph = make<causant_graph>(causant_graph_convert, graph.get(), invocation.text("to").c_str(),
                                invocation.options_without_table().get());
  } else {
    invocation.refuse_options();
  }
  write_graph(invocation, graph.get());
}

void compare(Invocation& invocation) {
  invocation.refuse_options();
  const Result result = Result::of(causant_graph_compare, read_graph(invocation, "graph").get(),
                                   read_graph(invocation, "truth").get());
  invocation.print(result,
                   [&] { return value_report(result) + records_report(result, "differences"); });
}

void separated(Invocation& invocation) {
  invocation.refuse_options();
  const Texts x = invocation.texts("x"), y = invocation.texts("y"),
              given = invocation.texts("given");
  const bool answer = get<int32_t>(causant_graph_separated, read_graph(invocation, "graph").get(),
                                   c_texts(x).data(), x.size(), c_texts(y).data(), y.size(),
                                   c_texts(given).data(), given.size());
  if (invocation.has("json"))
    return write_output("-", std::string("{\"separated\": ") + (answer ? "true" : "false") + "}\n");
  write_output("-", answer ? "separated\n" : "connected\n");
}

}  // namespace

Commands graph_commands() {
  const std::string readable = "GraphML, JSON, Tetrad's text, a matrix or a list of edges";
  const Parameter graph = {"graph", Parameter::kInput, readable, true};
  const Parameters writing = {
      {"--output", Parameter::kOutput, "Write the graph; the extension gives the format"},
      format_parameter()};
  const Parameters found = writing + Parameters{dot_parameter()};
  const Parameter page = {"--report", Parameter::kOutput,
                          "Write an HTML page with plots; --resamples is then 20 unless set"};
  const Parameters sets = {{"--x", Parameter::kColumns, "The first set", true},
                           {"--y", Parameter::kColumns, "The second", true},
                           {"--given", Parameter::kColumns, "What to condition on"}};
  return {
      {"analyze",
       "Rank a table's dependences and learn its causal graph",
       {"causant analyze auto_mpg.csv --categorical origin --report cars.html",
        "causant analyze auto_mpg.csv --exclude origin --test fisher_z --dot graph.dot"},
       Parameters{table_parameter(), json_parameter(), top_parameter(), stream_parameter(), page} +
           found,
       analyze},
      {"discover",
       "Learn a causal graph",
       {"causant discover auto_mpg.csv --test fisher_z --alpha 0.01 --output graph.graphml"},
       table_parameters({"search"}) + found,
       discover},
      {"bootstrap",
       "Count how often a search finds each edge",
       {"causant bootstrap auto_mpg.csv --method ges --resamples 50"},
       table_parameters({"search"}),
       bootstrap},
      {"check",
       "Test a graph against data",
       {kGraphExample, "causant check auto_mpg.csv --graph graph.csv"},
       {table_parameter(), {"--graph", Parameter::kInput, readable, true}, json_parameter()},
       check},
      {"convert",
       "Write a graph in another format, or as another kind",
       {kGraphExample, "causant convert graph.csv --to cpdag --format dot"},
       Parameters{graph,
                  {"--to",
                   Parameter::kValue,
                   "The kind of graph to make",
                   false,
                   {"dag", "cpdag", "mag", "pag", "undirected"}}} +
           writing,
       convert},
      {"compare",
       "Measure the distance between two graphs",
       {"causant discover auto_mpg.csv --method pc --test fisher_z --output pc.graphml",
        "causant discover auto_mpg.csv --method ges --output ges.graphml",
        "causant compare pc.graphml ges.graphml"},
       {graph, {"truth", Parameter::kInput, "The graph to measure from", true}, json_parameter()},
       compare},
      {"separated",
       "Ask whether a graph implies an independence",
       {kGraphExample, "causant separated graph.csv --x origin --y mpg --given weight"},
       Parameters{graph, json_parameter()} + sets,
       separated},
  };
}

}  // namespace cli
