// Seeded subsets of a table's rows.
#pragma once

#include "base/random.hpp"
#include "numeric/ranks.hpp"

namespace causant {

// At most `most` rows, in a random order. The order that the rows came in makes no difference.
inline Table sample_rows(const Table& table, std::size_t most, RandomStream random) {
  Array<Row> rows = row_order(table);
  random.shuffle(rows);
  rows.resize(std::min(most, rows.size()));
  return table.take_rows(rows);
}

}  // namespace causant
