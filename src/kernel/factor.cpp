#include "kernel/factor.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "numeric/blas.hpp"
#include "numeric/vector_math.hpp"

namespace causant {

PartialFactor partial_cholesky(const Gram& gram, std::size_t most_columns, const Context& context) {
  constexpr double kTolerance = 1e-11;
  constexpr double kRounding = 4e-15;
  constexpr std::size_t kBlockRows = 32768;
  const std::size_t n = gram.size();
  Matrix factor(n, 0);
  factor.reserve_columns(std::min(n, most_columns));
  Array<double> residual(n);
  for (std::size_t row = 0; row < n; ++row) residual[row] = gram.peak(row);
  const double rounding = kRounding * largest_magnitude(residual);
  double centred_trace = sum(residual);
  std::vector<double> pivot_row;
  for (std::size_t rank = 0;; ++rank) {
    const double largest = largest_magnitude(residual);
    if (largest <= rounding || sum(residual) <= kTolerance * centred_trace)
      return {std::move(factor)};
    const std::size_t pivot = std::ranges::find(residual, largest) - residual.begin();
    if (pivot == n) return {std::move(factor)};  // Only negative rounding errors are left.
    if (rank == most_columns) return {std::move(factor), sum(residual)};
    factor.resize_columns(rank + 1);
    pivot_row.resize(rank);
    for (std::size_t k = 0; k < rank; ++k) pivot_row[k] = factor(pivot, k);
    parallel_blocks(context, n, kBlockRows, [&](std::size_t begin, std::size_t end) {
      const View rows = factor.view().row_range(begin, end);
      gram.fill(begin, gram, pivot, rows.column_range(rank, rank + 1));
      multiply_vector(rows.column_range(0, rank), Op::plain, pivot_row, rows.column(rank), -1, 1);
      shift_and_scale(rows.column(rank), 0, 1 / std::sqrt(largest));
      add_squares(rows.column(rank), -1, {&residual[begin], end - begin});
    });
    residual[pivot] = 0;
    centred_trace -= std::pow(sum(factor.column(rank)), 2) / n;
  }
}

std::optional<Matrix> cholesky_factor(const Gram& gram, std::size_t most_columns,
                                      const Context& context) {
  PartialFactor factor = partial_cholesky(gram, most_columns, context);
  if (factor.trace_left > 0) return std::nullopt;
  return std::move(factor.columns);
}

Matrix linear_factor(const Points& points, const Context& context) {
  const std::size_t numeric = points.numbers.columns();
  context.require_memory(8.0 * points.rows() * (numeric + points.group_count),
                         "the linear kernel's factor",
                         "kernel=gaussian needs no column for each label");
  Matrix factor(points.rows(), numeric + points.group_count, 0.0);
  copy(points.numbers, factor.view().column_range(0, numeric));
  for (std::size_t row = 0; row < points.groups.size(); ++row) {
    factor(row, numeric + static_cast<std::size_t>(points.groups[row])) =
        std::ldexp(1.0, -points.exponent);
  }
  return factor;
}

}  // namespace causant
