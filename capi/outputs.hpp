// What the `apply` of a density, a transform and a predictor share.
#pragma once

#include "guard.hpp"
#include "numeric/matrix.hpp"

namespace causant::capi {

// For a call whose result the caller may decline.
template <class Make>
int32_t guard_optional_result(causant_result** result, causant_error** error, const Make& make) {
  return result ? guard_result(result, error, make) : guard(error, make);
}

// `outputs` is what the handle's `outputs` gives.
inline void check_room(const Result& outputs, const Table& table, const double* values,
                       std::int64_t columns) {
  const std::size_t width = outputs.get<Grid<std::string>>("names").rows();
  if (checked_count(columns, "columns") != width)
    fail(Status::invalid_argument, "columns is ", columns, ", but the operation writes ", width);
  if (table.rows() > 0) non_null(values, "values");
}

inline void write_strided(const Matrix& outputs, double* values, std::int64_t row_stride,
                          std::int64_t column_stride) {
  for (std::int64_t j = 0; j < static_cast<std::int64_t>(outputs.columns()); ++j) {
    for (std::int64_t i = 0; const double value : outputs.column(j))
      values[i++ * row_stride + j * column_stride] = value;
  }
}

}  // namespace causant::capi
