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

}  // namespace

Parameters operator+(Parameters left, const Parameters& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

Parameter table_parameter() {
  return {"table", Parameter::kInput, "A CSV or TSV file; - is standard input", true};
}

Parameter method_parameter(const std::string& meaning) {
  return {"--method", Parameter::kValue, meaning};
}

Parameter json_parameter() {
  return {"--json", Parameter::kFlag, "Print the whole result as JSON"};
}

Parameters table_parameters() { return {table_parameter(), method_parameter(), json_parameter()}; }

Parameter top_parameter() {
  return {"--top", Parameter::kValue,
          "How many pairs to print; 0 means all [default " + std::to_string(kUsualTop) + "]"};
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
                      "hsic",
                      {{"name", Parameter::kValue, "Show this one's options"},
                       {"--json", Parameter::kFlag, "Print all of them as JSON"}},
                      list_methods});
  return commands;
}

}  // namespace cli
