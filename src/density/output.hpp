// The caller's strided buffer.
#pragma once

#include "numeric/batch/batch.hpp"

namespace causant::density {

struct Output {
  double* cells;
  std::size_t rows;
  std::ptrdiff_t row_stride;
  std::ptrdiff_t column_stride;

  double& at(std::size_t row, std::size_t column) const {
    return cells[static_cast<std::ptrdiff_t>(row) * row_stride +
                 static_cast<std::ptrdiff_t>(column) * column_stride];
  }
  void write(std::size_t column, std::size_t begin, const Batch& values) const {
    for (std::size_t lane = 0; lane < std::min(Batch::kSize, rows - begin); ++lane)
      at(begin + lane, column) = values[lane];
  }
};

}  // namespace causant::density
