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

  Run run_at(Row position) const {
    return runs.empty() ? Run{position, position + 1} : runs[position];
  }
};

// Concordant less discordant pairs, when the k-th smallest x goes with the y at `positions[k]`.
std::int64_t concordance(const Ranking& x, const Ranking& y, std::span<const Row> positions);

// How many rows lie below one row, or tie with it. A row ties with itself.
struct Corner {
  Row below_both;
  Row below_x;  // And below or tied in y.
  Row below_y;
  Row up_to_both;
};

// For each row in the order of x, with the same `positions`.
Array<Corner> lower_corners(const Ranking& x, const Ranking& y, std::span<const Row> positions);

}  // namespace causant
