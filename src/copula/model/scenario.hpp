// Stress scenarios: how likely some conditions are, and what a weighted sum does under them.
#pragma once

#include "base/option_spec.hpp"
#include "copula/model/model.hpp"

namespace causant::copula {

OptionSpecs scenario_options();

// Keys: probability, of the intervals and discrete values given the continuous values; the sum's
// mean, quantile and expected_shortfall; each with a Monte Carlo standard error under the suffix
// _error; effective_sample_size; and settings.
Result scenario(const Model& model, const Options& options);

}  // namespace causant::copula
