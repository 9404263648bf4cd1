// Greedy choice of the columns that a target depends on (Lopez-Paz, 5.4.5; Song and others).
#pragma once

#include "base/option_spec.hpp"
#include "base/result.hpp"
#include "base/table.hpp"

namespace causant {

// Those beside the measure's own.
OptionSpecs selection_options();

// An empty method is rdc. Keys: method; selected; steps, with each column that was added or removed
// and the criterion after it; criterion, which names that; n; and settings.
Result select_features(const Table& data, std::string_view method, const Options& options);

}  // namespace causant
