// One variable, which may have many columns, as kernels see it.
#pragma once

#include "base/table.hpp"
#include "numeric/matrix.hpp"

namespace causant {

// How columns of numbers are read. Ordinal columns are always ranks, categorical ones labels.
enum class Reading { values, ranks, labels };

struct Points {
  // The numeric columns less their medians, times 2^-exponent, so that the largest is about 1.
  // Ranks are first brought into (0, 1). Constant columns are left out.
  Matrix numbers;
  int exponent = 0;
  // Each row's combination of labels, numbered from 0; empty if there is only one.
  Array<double> groups;
  std::size_t group_count = 0;
  // The rows in lexicographic order.
  Array<Row> order;
  // For one numeric column and no labels: its numbers in that order.
  Array<double> sorted;

  // The table has no missing cell. With `as_given`, no column is moved, scaled or left out.
  Points(const Table& table, Reading reading, bool as_given = false);

  std::size_t rows() const { return order.size(); }
  bool is_scalar() const { return !sorted.empty(); }
};

}  // namespace causant
