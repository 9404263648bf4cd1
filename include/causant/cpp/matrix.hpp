// Numbers in the caller's layout, and in the library's.
#pragma once

#include <iterator>
#include <limits>

#include "causant/cpp/handle.hpp"

namespace causant {
inline namespace cpp17 {

// Borrowed cells: (i, j) is data[i * row_stride + j * column_stride].
template <class Number>
struct View {
  Number* data;
  std::int64_t rows, columns, row_stride, column_stride;

  Number& operator()(std::int64_t i, std::int64_t j) const {
    return data[i * row_stride + j * column_stride];
  }
};

template <class Number>
View<Number> by_rows(Number* data, std::int64_t rows, std::int64_t columns) {
  return {data, rows, columns, columns, 1};
}

template <class Number>
View<Number> by_columns(Number* data, std::int64_t rows, std::int64_t columns) {
  return {data, rows, columns, 1, rows};
}

// A vector, an array or a span, as one column.
template <class Range>
auto column(Range& values) -> View<std::remove_pointer_t<decltype(std::data(values))>> {
  return by_columns(std::data(values), static_cast<std::int64_t>(std::size(values)), 1);
}

// Owned cells, row by row.
class Matrix {
 public:
  Matrix(std::int64_t rows, std::int64_t columns) : rows_(rows), columns_(columns) {
    constexpr std::int64_t kMost = std::numeric_limits<std::int64_t>::max();
    detail::require(rows >= 0 && columns >= 0 && (columns == 0 || rows <= kMost / columns),
                    "a count of rows or columns is negative, or too large");
    cells_.resize(static_cast<std::size_t>(rows * columns));
  }

  std::int64_t rows() const noexcept { return rows_; }
  std::int64_t columns() const noexcept { return columns_; }
  const std::vector<double>& cells() const& noexcept { return cells_; }
  // A reference into a temporary would dangle, as in a loop over gram(x).cells().
  std::vector<double> cells() && noexcept { return std::move(cells_); }
  double operator()(std::int64_t i, std::int64_t j) const { return view()(i, j); }
  View<const double> view() const { return by_rows(cells_.data(), rows_, columns_); }
  View<double> view() { return by_rows(cells_.data(), rows_, columns_); }

 private:
  std::int64_t rows_, columns_;
  std::vector<double> cells_;
};

namespace detail {

inline void require_shape(const View<double>& out, std::int64_t rows, std::int64_t columns) {
  if (out.rows == rows && out.columns == columns) return;
  throw Error(CAUSANT_INVALID_ARGUMENT, "the output must have " + std::to_string(rows) +
                                            " rows and " + std::to_string(columns) + " columns");
}

}  // namespace detail

}  // namespace cpp17
}  // namespace causant
