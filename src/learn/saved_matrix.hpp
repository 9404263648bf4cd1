// Matrices in model files.
#pragma once

#include "base/model/fields.hpp"
#include "numeric/matrix.hpp"

namespace causant {

inline std::vector<double> saved_cells(const Matrix& matrix) {
  return {matrix.cells().begin(), matrix.cells().end()};
}

// Of exactly this shape, and finite.
inline Matrix load_matrix(const Fields& saved, std::string_view key, std::size_t rows,
                          std::size_t columns) {
  if (rows > kMaxRows || columns > kMaxRows) fail_damaged(in_quotes(key), " is too large");
  return Matrix(ConstView{saved.numbers<double>(key, rows * columns).data(), rows, columns, rows});
}

}  // namespace causant
