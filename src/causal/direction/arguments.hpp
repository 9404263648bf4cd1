// From a caller's columns to a pair.
#pragma once

#include "base/context.hpp"
#include "base/table.hpp"
#include "causal/direction/pair.hpp"

namespace causant::direction {

// With fewer, no method can tell a direction.
inline constexpr std::size_t kFewestRows = 20;

// x and y side by side, on their complete rows. Each must be one column.
Table complete_pair(const Table& x, const Table& y, const Context& context);
// The same for a table of two columns, which errors call `argument`.
Table complete_pair(const Table& pair, std::string_view argument, const Context& context);
// The same, but it refuses too few rows, a constant column and a nominal one.
Table informative_pair(const Table& pair, std::string_view argument, const Context& context);

// Whether more than two unordered categories occur. Two categories are as good as numbers.
bool is_nominal(const Column& column);

// The table has two columns and no missing cell.
Pair pair_of(const Table& table);

}  // namespace causant::direction
