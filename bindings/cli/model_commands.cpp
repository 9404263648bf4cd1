// The commands that serve every kind of model.
#include <filesystem>
#include <fstream>

#include "invocation.hpp"

namespace cli {
namespace {

// Each kind is also the family of the methods that fit it.
constexpr std::pair<const char*, void (*)(Invocation&, const causant_model*)> kKinds[] = {
    {"density", run_for_density},     {"transform", run_for_transform},
    {"predictor", run_for_predictor}, {"sem", run_for_sem},
    {"sketch", run_for_sketch},       {"monitor", run_for_monitor}};

void fit_model(Invocation& invocation) {
  const bool has_sides = invocation.has("x") || invocation.has("y");
  if (has_sides && !invocation.catalog().has_method("transform", invocation.text("method"))) {
    throw Failure(kBadUsage,
                  "--x and --y are for components; here --columns and --target choose the columns");
  }
  for (const auto& [kind, run] : kKinds) {
    if (invocation.catalog().has_method(kind, invocation.text("method")))
      return run(invocation, nullptr);
  }
  run_for_density(invocation, nullptr);
}

bool holds_json(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  std::ifstream file(path, std::ios::binary);
  return (file >> std::ws).peek() == '{';
}

void use_model(Invocation& invocation) {
  const Owned<causant_model> model = named_model(invocation);
  if (!model) return run_for_density(invocation, nullptr);
  const std::string found = causant_model_kind(model.get());
  for (const auto& [kind, run] : kKinds) {
    if (found == kind) return run(invocation, model.get());
  }
  throw Failure(kBadUsage, invocation.command() + " does not take a " + found);
}

}  // namespace

Parameter model_parameter() {
  return {"model", Parameter::kInput, "A saved model, or vinecopulib's JSON", true};
}

Parameters saving_parameters() {
  return {{"--output", Parameter::kSaved, "The model file to write"},
          {"--vinecopulib", Parameter::kOutput, "Write a copula as its JSON"}};
}

Owned<causant_model> named_model(const Invocation& invocation) {
  const std::string path = invocation.text("model");
  return holds_json(path) ? nullptr : make<causant_model>(causant_model_load, path.c_str());
}

Commands model_commands() {
  const Parameter model = model_parameter();
  const Parameters saving = saving_parameters();
  const Parameters sides = {{"--x", Parameter::kColumns, "Of components, what to transform"},
                            {"--y", Parameter::kColumns, "Their other side"}};
  const Parameters drawing = {
      model,
      csv_parameter(),
      {"--rows", Parameter::kValue, "How many to draw; 1000 unless set"},
      {"--first-row", Parameter::kValue, "Where to start in the seed's sequence of rows"}};
  return {
      {"fit",
       "Fit a joint distribution, components, a predictor or a causal model",
       {kDensityExample,
        "causant fit auto_mpg.csv --method forest --target mpg --output forest.causant"},
       table_parameters({"density", "transform", "predictor", "sem", "monitor"}) + saving + sides,
       fit_model,
       {"fit_predictor"}},
      {"apply",
       "Print a model's outputs for each row, as CSV",
       {kDensityExample, "causant apply cars.causant auto_mpg.csv --method predict --target mpg"},
       {model, table_parameter(),
        method_parameter({"operation", "transform_operation", "prediction"},
                         "An operation, if not the model's usual one"),
        csv_parameter()},
       use_model,
       {"counterfactual"}},
      {"sample",
       "Draw a synthetic table from a model, as CSV",
       {kDensityExample, "causant sample cars.causant --rows 5 --given weight=:2500"},
       drawing,
       use_model,
       {"sem_sample"}},
      {"describe",
       "Print or convert a model",
       {kDensityExample, "causant describe cars.causant --json"},
       Parameters{model, json_parameter()} + saving,
       use_model},
  };
}

}  // namespace cli
