// Checks of a table for what would make its p-values or its graph mislead. None changes the data.
#pragma once

#include "causal/discovery/search.hpp"
#include "numeric/grouping.hpp"

namespace causant {

struct Finding {
  const char* kind;
  std::string column;  // Empty when it concerns whole rows.
  std::string message;
};
using Findings = std::vector<Finding>;

// The first few names, quoted, and how many more there are.
inline std::string named_briefly(const std::vector<std::string>& names, std::size_t most) {
  std::vector<std::string> quoted;
  for (std::size_t k = 0; k < std::min(most, names.size()); ++k)
    quoted.push_back(in_quotes(names[k]));
  return join(quoted, ", ") +
         (names.size() > most ? concat(" and ", names.size() - most, " more") : "");
}

// With fewer values a column is like categories: rows repeat, and a polynomial can fit them all.
inline bool is_many_valued(const Column& column, const Grouping& by_value) {
  return !column.is_categorical() && by_value.count > 10;
}

// More exact repeats than chance explains, of whole rows or else of several columns together.
Findings check_repeated_rows(const Table& table, const Context& context);
// Rows that resemble the rows next to them.
Findings check_row_order(const Table& table, const Context& context);
// Cells that are missing more often for some values of another column.
Findings check_missingness(const Table& table, const Context& context);
// A pile of equal values that looks like a code for "missing".
Findings check_missing_codes(const Table& table, const Context& context);

}  // namespace causant
