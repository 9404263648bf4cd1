// Testing many pairs of a table's columns, with each column prepared once.
#pragma once

#include <functional>

#include "dependence/null/choice.hpp"

namespace causant {

struct PairSink {
  // Called once for each test, from any thread. A pair with too few complete rows has no outcome.
  std::function<void(std::size_t x, std::size_t y, std::size_t rows, const Outcome*)> pair;
  // Called on the calling thread, for each column that is prepared on all rows.
  std::function<void(std::size_t column, const Variable&)> column;
};

// A pair with fewer complete rows is not tested.
std::size_t fewest_test_rows(const Measure& measure);

// Tests every two of `columns`, or each of them against `target`, on the pair's complete rows.
// Without a target, each column is also measured against itself, with no test. A measure that is
// not symmetric is tested in both directions.
// `groups` has no columns, or one with no missing cell, to permute within.
void test_all_pairs(const Table& table, const Table& groups, Columns columns,
                    std::optional<std::size_t> target, const Measure& measure,
                    const NullChoice& null, const PairSink& sink, const Context& context);

}  // namespace causant
