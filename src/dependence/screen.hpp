// Testing all pairs of a table's columns, or each against a target.
#pragma once

#include "base/option_spec.hpp"
#include "base/result.hpp"
#include "base/table.hpp"

namespace causant {

// Those beside the measure's own.
OptionSpecs screen_options();

// An empty method is hsic. Keys: method; names; value, effect, p_value, log_p_value, q_value and n,
// as matrices or, with a target, lists; pairs, by decreasing effect; columns, with each one's
// bandwidth and the like; and settings. What was not tested is NaN, as are the diagonal's p-values.
// Under a measure that is not symmetric, pairs holds both directions, x is a matrix's row, and the
// lists have the target as y.
Result screen(const Table& data, std::string_view method, const Options& options);

}  // namespace causant
