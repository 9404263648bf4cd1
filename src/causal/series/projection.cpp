#include "causal/series/projection.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "numeric/ranks.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant::series {
namespace {

std::size_t width_of(const Column& column) {
  return column.is_categorical() ? std::max<std::size_t>(column.labels.size(), 2) - 1 : 1;
}

// Makes `triangle` the R of itself stacked on `block`, which it overwrites (Householder).
void absorb(View triangle, View block, const Context& context) {
  for (std::size_t k = 0; k < block.columns; ++k) {
    context.check_cancel();
    const std::span<const double> below = block.column(k);
    const double squares = dot(below, below);
    if (squares < 1e-200) continue;
    const double top = triangle(k, k);
    const double length = -std::copysign(std::sqrt(top * top + squares), top);
    const double head = top - length;
    triangle(k, k) = length;
    for (std::size_t j = k + 1; j < block.columns; ++j) {
      const double step = (head * triangle(k, j) + dot(below, block.column(j))) / (head * length);
      triangle(k, j) += step * head;
      add_scaled(below, step, block.column(j));
    }
  }
}

}  // namespace

std::size_t design_width(const Table& table) {
  std::size_t width = 0;
  for (const ColumnPtr& column : table.columns()) width += width_of(*column);
  return width;
}

Matrix design_matrix(const Table& table, const Context& context) {
  const std::size_t width = design_width(table);
  context.require_memory(16.0 * width * (table.rows() + width),
                         concat("a regression on ", width, " terms"),
                         "use fewer lags, series or categories");
  Matrix design(table.rows(), width);
  std::size_t next = 0;
  for (const ColumnPtr& column : table.columns()) {
    for (std::size_t k = 1; k <= width_of(*column); ++k) {
      context.check_cancel();
      const std::span<double> term = design.column(next++);
      if (column->constant) {
        std::ranges::fill(term, 0.0);
      } else if (column->is_categorical()) {
        std::ranges::transform(column->values, term.begin(),
                               [&](double code) { return code == k; });
      } else if (column->kind == Kind::ordinal) {
        std::ranges::copy(normal_scores(column->values), term.begin());
      } else {
        std::ranges::copy(column->values, term.begin());
      }
      standardise(term);
    }
  }
  return design;
}

Matrix compressed(ConstView columns, const Context& context) {
  constexpr std::size_t kBlockRows = 520;  // Stays in the cache.
  Matrix triangle(columns.columns, columns.columns, 0.0);
  for (std::size_t begin = 0; begin < columns.rows; begin += kBlockRows) {
    Matrix block(columns.row_range(begin, std::min(columns.rows, begin + kBlockRows)));
    absorb(triangle, block, context);
  }
  return triangle;
}

Projection::Projection(Matrix columns) : columns_(std::move(columns)) {
  for (std::size_t j = 0; j < columns_.columns(); ++j) {
    totals_.push_back(dot(residuals(j), residuals(j)));
  }
}

double Projection::share_left(std::size_t column) const {
  if (totals_[column] == 0) return kRounding;
  return std::max(dot(residuals(column), residuals(column)) / totals_[column], kRounding);
}

std::size_t Projection::take(std::size_t begin, std::size_t end, const Context& context) {
  std::size_t rank = 0;
  for (std::size_t k = begin; k < end; ++k) {
    if (is_fixed(k)) continue;
    ++rank;
    const std::span<const double> term = residuals(k);
    const double squares = dot(term, term);
    for (std::size_t j = k + 1; j < columns_.columns(); ++j) {
      context.check_cancel();
      add_scaled(term, -dot(term, residuals(j)) / squares, columns_.column(j));
    }
  }
  return rank;
}

std::vector<double> Projection::pivots(std::size_t begin, const Context& context) const {
  Projection rest(Matrix(columns_.view().column_range(begin, columns_.columns())));
  rest.totals_.assign(totals_.begin() + begin, totals_.end());
  std::vector<double> shares;
  for (std::size_t k = 0; k < rest.totals_.size(); ++k) {
    shares.push_back(rest.share_left(k));
    rest.take(k, k + 1, context);
  }
  return shares;
}

}  // namespace causant::series
