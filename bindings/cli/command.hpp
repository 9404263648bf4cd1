// What a command takes, and the table of all commands.
#pragma once

#include "catalog.hpp"

namespace cli {

class Invocation;

// An argument that the command reads itself. Any other --key goes to the library as an option.
struct Parameter {
  enum Shape {
    kValue,
    kFlag,
    kColumn,
    kColumns,  // Names, with commas between.
    kInput,    // A file that is read.
    kInputs,
    kOutput,  // A file that is written, or "-" for standard output.
    kSaved,   // The same, but never "-".
  };
  std::string name;  // "--dot", or for one that goes by position "table".
  Shape shape;
  std::string meaning;
  bool is_required = false;
  // For the help: what it may be, and the families of methods that it may name.
  Texts choices = {};
  Texts families = {};

  bool is_positional() const { return !name.starts_with('-'); }
  std::string key() const { return name.substr(name.find_first_not_of('-')); }
};
using Parameters = std::vector<Parameter>;
Parameters operator+(Parameters left, const Parameters& right);

// `table`, `--method` and `--json`.
Parameter table_parameter();
Parameter method_parameter(Texts families, const std::string& meaning = "The method");
Parameter json_parameter();
// All three.
Parameters table_parameters(Texts families);
// Of a command that prints CSV.
Parameter csv_parameter();
// Of analyze and screen.
inline constexpr int64_t kUsualTop = 20;
Parameter top_parameter();
Parameter stream_parameter();
// Of graphs. The example writes graph.csv.
inline constexpr const char* kGraphExample =
    R"(printf 'from,to\norigin,weight\nweight,mpg\nmodelyear,mpg\n' >graph.csv)";
Parameter format_parameter();
Parameter dot_parameter();
// Of models. The example writes cars.causant.
inline constexpr const char* kDensityExample =
    "causant fit auto_mpg.csv --columns mpg,weight,horsepower --output cars.causant";
// `model`, and `--output` with `--vinecopulib`.
Parameter model_parameter();
Parameters saving_parameters();
// The model that the parameter `model` names. Null if its file is JSON.
Owned<causant_model> named_model(const Invocation& invocation);

struct Command {
  std::string name;
  std::string summary;
  Texts examples;  // Lines for a shell, which the tests run in this order.
  Parameters parameters;
  void (*run)(Invocation& invocation);
  // The calls of the catalog whose options its help lists, besides that of its own name.
  Texts calls = {};
};
using Commands = std::vector<Command>;

Commands all_commands();
// Its parts.
Commands dependence_commands();
Commands graph_commands();
Commands direction_commands();
Commands series_commands();
Commands sem_commands();
Commands model_commands();
Commands density_commands();
Commands predictor_commands();
Commands sketch_commands();
Commands monitor_commands();

// The commands fit, apply, sample and describe serve every kind of model. Each of these runs the
// one that was invoked, or refuses it. `model` is the one that it names, and null for fit.
void run_for_density(Invocation& invocation, const causant_model* model);
void run_for_transform(Invocation& invocation, const causant_model* model);
void run_for_predictor(Invocation& invocation, const causant_model* model);
void run_for_sem(Invocation& invocation, const causant_model* model);
void run_for_sketch(Invocation& invocation, const causant_model* model);
void run_for_monitor(Invocation& invocation, const causant_model* model);

// What analyze and screen do with --stream.
void run_streamed(Invocation& invocation);

}  // namespace cli
