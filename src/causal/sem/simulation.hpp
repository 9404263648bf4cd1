// Drawing rows from a model, and what given rows would have been.
#pragma once

#include "causal/sem/model.hpp"

namespace causant::sem {

OptionSpecs sample_options();
Table sample(const Model& model, std::size_t rows, const Options& options);

OptionSpecs counterfactual_options();
// Each row keeps the noise that it must have had, and meets the intervention of the option `do`.
Table counterfactual(const Model& model, const Table& data, const Options& options);

}  // namespace causant::sem
