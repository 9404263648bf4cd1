// Column-major matrices and views of them.
#pragma once

#include <span>

#include "base/array.hpp"

namespace causant {

template <class T>
struct BasicView {
  T* data = nullptr;
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t stride = 0;  // Between the starts of columns.

  T& operator()(std::size_t i, std::size_t j) const { return data[i + j * stride]; }
  std::span<T> column(std::size_t j) const { return {data + j * stride, rows}; }
  BasicView row_range(std::size_t begin, std::size_t end) const {
    return {data + begin, end - begin, columns, stride};
  }
  BasicView column_range(std::size_t begin, std::size_t end) const {
    return {data + begin * stride, rows, end - begin, stride};
  }
  operator BasicView<const T>() const { return {data, rows, columns, stride}; }
};
using View = BasicView<double>;
using ConstView = BasicView<const double>;

class Matrix {
 public:
  Matrix() = default;
  // Not zeroed.
  Matrix(std::size_t rows, std::size_t columns)
      : cells_(rows * columns), rows_(rows), columns_(columns) {}
  Matrix(std::size_t rows, std::size_t columns, double value)
      : cells_(rows * columns, value), rows_(rows), columns_(columns) {}
  explicit Matrix(ConstView source);
  // One column.
  explicit Matrix(Array<double> column)
      : cells_(std::move(column)), rows_(cells_.size()), columns_(1) {}

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  std::size_t bytes() const { return cells_.capacity() * sizeof(double); }
  double& operator()(std::size_t i, std::size_t j) { return cells_[i + j * rows_]; }
  double operator()(std::size_t i, std::size_t j) const { return cells_[i + j * rows_]; }
  std::span<double> column(std::size_t j) { return view().column(j); }
  std::span<const double> column(std::size_t j) const { return view().column(j); }
  std::span<double> cells() { return cells_; }
  std::span<const double> cells() const { return cells_; }

  View view() { return {cells_.data(), rows_, columns_, rows_}; }
  ConstView view() const { return {cells_.data(), rows_, columns_, rows_}; }
  operator View() { return view(); }
  operator ConstView() const { return view(); }

  // Keeps the leading columns; new ones are not zeroed.
  void resize_columns(std::size_t columns) {
    cells_.resize(rows_ * columns);
    columns_ = columns;
  }
  void reserve_columns(std::size_t columns) { cells_.reserve(rows_ * columns); }

 private:
  Array<double> cells_;
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
};

void copy(ConstView source, View target);
Matrix transposed(ConstView source);
Matrix gather_rows(ConstView source, std::span<const Row> rows);
// Subtracts each column's mean.
void centre_columns(View matrix);
// The sum of the squared entries.
double squared_norm(ConstView matrix);
// Each row's sum of squares.
Array<double> row_squared_norms(ConstView matrix);

}  // namespace causant
