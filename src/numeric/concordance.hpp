// Counting the concordant and discordant pairs of two columns in n log n steps.
#pragma once

#include "base/array.hpp"
#include "numeric/ranks.hpp"

namespace causant {

struct Ranking {
  // The positions, in sorted order, of a run of equal values.
  struct Run {
    Row begin;
    Row end;
  };

  Array<Row> order;      // The row at each position.
  Array<Row> positions;  // Of each row.
  Array<Run> runs;       // At each position; empty if there are no ties.

  explicit Ranking(SortedColumn sorted);
};

// Concordant less discordant pairs, when the k-th smallest x goes with the y at `positions[k]`.
std::int64_t concordance(const Ranking& x, const Ranking& y, std::span<const Row> positions);

}  // namespace causant
