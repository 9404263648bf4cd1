// What a user's options ask of a treatment and an outcome, and its estimate in their units.
#pragma once

#include "base/result.hpp"
#include "base/settings.hpp"
#include "causal/sem/estimators.hpp"

namespace causant::sem {

// baseline, treated, outcome and confidence.
OptionSpecs contrast_options();

// `table` holds the outcome, the treatment and the columns to adjust for. With `is_zero`, the graph
// has answered and the rows are only checked. Sets `method`, `baseline`, `treated`, `outcome`,
// `effect`, `standard_error`, `lower`, `upper`, `p_value`, `log_p_value`, `baseline_mean`,
// `treated_mean` and `n`.
Result estimate_contrast(const Table& table, const Estimator& estimator, bool is_zero,
                         const Settings& settings, const Context& context);

}  // namespace causant::sem
