// Sorting and ranking. No input may hold NaN.
#pragma once

#include "base/table.hpp"

namespace causant {

void sort_values(std::span<double> values);

struct SortedColumn {
  Array<Row> order;      // order[k] is the row of the k-th smallest; ties stay in row order.
  Array<double> values;  // In increasing order.
};
SortedColumn sort_column(std::span<const double> values);

// Calls visit(begin, end) for each run of equal values in a sorted list.
template <class Visit>
void for_each_run(std::span<const double> sorted, const Visit& visit) {
  for (std::size_t begin = 0, end = 0; begin < sorted.size(); begin = end) {
    while (++end < sorted.size() && sorted[end] == sorted[begin]) {
    }
    visit(begin, end);
  }
}

// Ranks from 1, ties sharing their mean rank.
Array<double> mid_ranks(std::span<const double> values);
// (mid-rank - ½) / n: the empirical copula transform, inside (0, 1).
Array<double> uniform_scores(std::span<const double> values);
Array<double> uniform_scores(const SortedColumn& sorted);
// The standard normal quantiles of the uniform scores.
Array<double> normal_scores(std::span<const double> values);

// The rows in lexicographic order of the columns; here missing cells are allowed, and sort last.
// Draw subsets and folds from this, so that they do not depend on the order of the rows.
Array<Row> row_order(const Table& table);

}  // namespace causant
