// What can be computed for each row of a table under a model.
#pragma once

#include "copula/model/observed.hpp"
#include "copula/model/output.hpp"

namespace causant::copula {

struct Application {
  const Model& model;
  const Observed& data;
  const Settings& settings;
  const Context& context;
  const Output& output;
  Result& notes;
};

struct Operation : MethodInfo {
  void (*run)(const Application& call);
  // The names of its outputs; null for one named as the operation is.
  std::vector<std::string> (*outputs)(const Model& model, const Settings& settings) = nullptr;
  Observed::Units units = Observed::Units::data;
  Observed::Need need = Observed::Need::all;
};
const std::vector<Operation>& operations();

// An empty operation is log_density. Keys: names, and in_units, which is 1 if the outputs are the
// model's columns in their own units.
Result outputs_of(const Model& model, std::string_view operation, const Options& options);
// With missing=drop, a row with a missing cell gets NaN. Keys: n and settings.
Result apply(const Model& model, const Table& data, std::string_view operation,
             const Options& options, const Output& output);

// prediction.cpp
OptionSpecs prediction_options();
std::vector<std::string> prediction_outputs(const Model& model, const Settings& settings);
void predict(const Application& call);

}  // namespace causant::copula
