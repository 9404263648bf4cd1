// From a table to a model: its margins, and then a copula by one of the table's methods.
#pragma once

#include "copula/model/observed.hpp"
#include "copula/pair/fit.hpp"

namespace causant::copula {

struct FitInput {
  const Model& model;  // It has its margins.
  std::vector<Levels> levels;
  const RowWeights& weights;
  const Settings& settings;
  const Context& context;
  Result& notes;
};

struct FitMethod : MethodInfo {
  JointPtr (*fit)(FitInput& input);
  std::string usual_margin = "uniform";
  Conditioning conditioning = Conditioning::ignored;
  // Whether the columns after the first two are only conditioned on.
  bool has_covariates = false;
};
const std::vector<FitMethod>& fit_methods();

// Those of every method: margins, weights, censoring and the like.
OptionSpecs fit_options();

// An empty method is joint.
ModelPtr fit(const Table& data, std::string_view method, const Options& options);

// The settings that a model was fitted with, and the rules of its pair copulas.
Settings fit_settings(const Model& model);
FitRules fit_rules(const Model& model);

// Fits a column's margin by `method` to its rows that are not missing. Empty `weights` are equal.
density::MarginPtr fit_column(const Model& model, std::size_t column, std::string_view method,
                              const ObservedColumn& observed, std::span<const double> weights,
                              bool is_discrete, const Context& context, Result& notes);

}  // namespace causant::copula
