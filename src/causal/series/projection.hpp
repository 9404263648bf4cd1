// Least squares by modified Gram-Schmidt. The lags of a persistent series are so nearly collinear
// that their moments would lose half of the digits.
#pragma once

#include "base/context.hpp"
#include "base/table.hpp"
#include "numeric/matrix.hpp"

namespace causant::series {

// Standardised: numbers, an ordinal column's normal scores, and indicators of all labels but the
// first. No cell is missing.
Matrix design_matrix(const Table& table, const Context& context);
std::size_t design_width(const Table& table);

// A square matrix whose columns have the same inner products: the R of their QR decomposition.
Matrix compressed(ConstView columns, const Context& context);

class Projection {
 public:
  explicit Projection(Matrix columns);

  // Regresses the later columns on each of those from `begin` up to `end`. Returns their rank.
  std::size_t take(std::size_t begin, std::size_t end, const Context& context);

  // Whether the columns taken leave nothing of this one but rounding.
  bool is_fixed(std::size_t column) const { return share_left(column) <= kRounding; }
  // Of its sum of squares; at least that of rounding.
  double share_left(std::size_t column) const;
  std::span<const double> residuals(std::size_t column) const { return columns_.column(column); }

  // share_left() of each column from `begin` on, were those of them before it taken too.
  std::vector<double> pivots(std::size_t begin, const Context& context) const;

  static constexpr double kRounding = 1e-18;

 private:
  Matrix columns_;
  std::vector<double> totals_;
};

}  // namespace causant::series
