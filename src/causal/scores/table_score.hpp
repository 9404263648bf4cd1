// The score that a search's options choose for a table.
#pragma once

#include <memory>

#include "base/result.hpp"
#include "base/settings.hpp"
#include "base/table.hpp"
#include "causal/scores/family_score.hpp"

namespace causant {

// score, penalty, prior_rows and max_values. `linear_penalty` is the default for linear scores.
OptionSpecs score_options(double linear_penalty);

// The table has no missing cell. Writes the options as it resolved them.
std::unique_ptr<FamilyScore> table_score(const Table& table, const Settings& settings,
                                         double linear_penalty, const Context& context,
                                         Result& settings_used);

}  // namespace causant
