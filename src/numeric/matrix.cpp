#include "numeric/matrix.hpp"

#include <algorithm>

#include "numeric/vector_math.hpp"

namespace causant {

Matrix::Matrix(ConstView source) : Matrix(source.rows, source.columns) { copy(source, view()); }

void copy(ConstView source, View target) {
  for (std::size_t j = 0; j < source.columns; ++j) {
    std::copy_n(source.column(j).data(), source.rows, target.column(j).data());
  }
}

Matrix transposed(ConstView source) {
  constexpr std::size_t kRowsInCache = 64;
  Matrix result(source.columns, source.rows);
  for (std::size_t begin = 0; begin < source.rows; begin += kRowsInCache) {
    const std::size_t end = std::min(source.rows, begin + kRowsInCache);
    for (std::size_t j = 0; j < source.columns; ++j) {
      for (std::size_t i = begin; i < end; ++i) result(j, i) = source(i, j);
    }
  }
  return result;
}

Matrix gather_rows(ConstView source, std::span<const Row> rows) {
  Matrix result(rows.size(), source.columns);
  for (std::size_t j = 0; j < source.columns; ++j) {
    for (std::size_t i = 0; i < rows.size(); ++i) result(i, j) = source(rows[i], j);
  }
  return result;
}

void centre_columns(View matrix) {
  for (std::size_t j = 0; j < matrix.columns; ++j) {
    shift_and_scale(matrix.column(j), -sum(matrix.column(j)) / matrix.rows, 1);
  }
}

double squared_norm(ConstView matrix) {
  double total = 0;
  for (std::size_t j = 0; j < matrix.columns; ++j) total += dot(matrix.column(j), matrix.column(j));
  return total;
}

Array<double> row_squared_norms(ConstView matrix) {
  Array<double> norms(matrix.rows, 0.0);
  for (std::size_t j = 0; j < matrix.columns; ++j) add_squares(matrix.column(j), 1, norms);
  return norms;
}

}  // namespace causant
