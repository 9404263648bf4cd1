// Checks of a table for what would make its p-values or its graph mislead. None changes the data.
#pragma once

#include "causal/discovery/search.hpp"

namespace causant {

struct Finding {
  const char* kind;
  std::string column;  // Empty when it concerns whole rows.
  std::string message;
};
using Findings = std::vector<Finding>;

// More exact repeats of rows than chance explains.
Findings check_repeated_rows(const Table& table, const Context& context);
// Rows that resemble the rows next to them.
Findings check_row_order(const Table& table, const Context& context);
// Cells that are missing more often for some values of another column.
Findings check_missingness(const Table& table, const Context& context);
// A pile of equal values that looks like a code for "missing".
Findings check_missing_codes(const Table& table, const Context& context);

}  // namespace causant
