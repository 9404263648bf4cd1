// Columns that a few others nearly fix, such as an index computed from them. Given its inputs such
// a column is all but constant, so a conditional test calls it independent of everything.
#pragma once

#include "jobs/checks/checks.hpp"

namespace causant {

// A relation leaves at most this share of a column's variation unexplained.
inline constexpr double kMostUnexplained = 0.01;

struct Fit {
  std::size_t target;
  std::vector<std::size_t> inputs;  // In increasing order.
  double unexplained;
  bool is_smooth = false;
};
using Fits = std::vector<Fit>;

// Numbers that are smooth in one or two columns, or linear in several.
Fits find_smooth_fits(const Table& table, bool with_pairs, const Context& context);
// Columns that can be looked up from the categories of one or two others, or from thresholds on
// one number. The rows must be in a random order.
Fits find_lookup_fits(const Table& table, const Grouping& equal_rows, bool with_pairs,
                      const Context& context);

struct RelationCheck {
  Relations relations;  // All that have no needless input, each way round.
  Findings findings;    // Of each derived column's closest one.
  std::vector<std::string> bounds;
};
RelationCheck check_relations(const Table& table, const Context& context);

}  // namespace causant
