#include "help.hpp"
#include "invocation.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

void list_methods(Invocation& invocation) {
  invocation.refuse_options();
  const Catalog& catalog = invocation.catalog();
  const std::string name = invocation.text("name");
  if (invocation.has("json")) {
    if (!name.empty()) throw Failure(kBadUsage, "--json prints all methods; name none");
    return write_output("-", catalog.json());
  }
  write_output("-", name.empty() ? catalog.overview() : catalog.details(name));
}

void print_manual(Invocation& invocation) {
  invocation.refuse_options();
  write_output("-", man_page(all_commands(), invocation.catalog()));
}

void print_completion(Invocation& invocation) {
  invocation.refuse_options();
  if (invocation.text("shell") != "bash")
    throw Failure(kBadUsage,
                  "there is completion for bash, not '" + invocation.text("shell") + "'");
  write_output("-", bash_completion(all_commands(), invocation.catalog()));
}

}  // namespace

Parameters operator+(Parameters left, const Parameters& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

Parameter table_parameter() {
  return {"table", Parameter::kInput, "A CSV or TSV file; - is standard input", true};
}

Parameter method_parameter(Texts families, const std::string& meaning) {
  return {"--method", Parameter::kValue, meaning, false, {}, std::move(families)};
}

Parameter json_parameter() {
  return {"--json", Parameter::kFlag, "Print the whole result as JSON"};
}

Parameters table_parameters(Texts families) {
  return {table_parameter(), method_parameter(std::move(families)), json_parameter()};
}

Parameter csv_parameter() {
  return {"--output", Parameter::kOutput, "Write the CSV here, in place of standard output"};
}

Parameter format_parameter() {
  return {"--format",
          Parameter::kValue,
          "The graph's format",
          false,
          {"dot", "json", "graphml", "matrix", "edges", "tetrad"}};
}

Parameter dot_parameter() {
  return {"--dot", Parameter::kOutput, "Write the graph for Graphviz; - prints it alone"};
}

Parameter top_parameter() {
  return {"--top", Parameter::kValue,
          "How many pairs to print: " + std::to_string(kUsualTop) + " unless set, and all with 0"};
}

Parameter stream_parameter() {
  return {"--stream", Parameter::kFlag,
          "Work from a sketch, in memory that does not grow with the rows"};
}

Commands all_commands() {
  Commands commands;
  for (const auto part :
       {graph_commands, dependence_commands, direction_commands, series_commands, sem_commands,
        model_commands, density_commands, predictor_commands, sketch_commands, monitor_commands}) {
    for (Command& command : part()) commands.push_back(std::move(command));
  }
  commands.push_back({"methods",
                      "List the methods and their options",
                      {"causant methods", "causant methods hsic"},
                      {{"name", Parameter::kValue, "Show this one's options"},
                       {"--json", Parameter::kFlag, "Print all of them as JSON"}},
                      list_methods});
  commands.push_back(
      {"manual", "Print the man page", {"causant manual | man -l -"}, {}, print_manual});
  commands.push_back({"completion",
                      "Print a script that completes commands and flags",
                      {"source <(causant completion bash)"},
                      {{"shell", Parameter::kValue, "The shell", true, {"bash"}}},
                      print_completion});
  return commands;
}

}  // namespace cli
