// The score that a search's options choose for a table.
#pragma once

#include <memory>

#include "base/result.hpp"
#include "base/settings.hpp"
#include "base/table.hpp"
#include "causal/scores/family_score.hpp"

namespace causant {

// Where the searches' defaults differ.
struct ScoreDefaults {
  double linear_penalty;
  const char* counting;  // The score of columns that can all be counted.
};

// score, penalty, prior_rows and max_values.
OptionSpecs score_options(ScoreDefaults defaults);

// The table has no missing cell. Writes the options as it resolved them.
std::unique_ptr<FamilyScore> table_score(const Table& table, const Settings& settings,
                                         ScoreDefaults defaults, const Context& context,
                                         Result& settings_used);

}  // namespace causant
