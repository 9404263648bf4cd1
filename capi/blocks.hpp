// Copying the caller's strided numbers into columns.
#pragma once

#include "guard.hpp"

namespace causant::capi {

inline std::size_t checked_rows(std::int64_t rows) {
  if (checked_count(rows, "rows") > kMaxRows) {
    fail(Status::bad_data, "rows is ", rows, "; the limit is ", kMaxRows);
  }
  return rows;
}

template <class Number>
ColumnPtr strided_column(std::string name, const Number* values, std::int64_t rows,
                         std::int64_t stride, Kind kind) {
  Array<double> copy(checked_rows(rows));
  for (std::int64_t row = 0; row < rows; ++row)
    copy[row] = static_cast<double>(values[row * stride]);
  return numeric_column(std::move(name), std::move(copy), kind);
}

}  // namespace causant::capi
