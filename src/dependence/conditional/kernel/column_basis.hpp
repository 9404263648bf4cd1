// The functions of one column from which the regressions on a set of columns are built.
#pragma once

#include "base/column.hpp"
#include "base/context.hpp"
#include "numeric/matrix.hpp"

namespace causant {

// Waves for a numeric column, and contrasts for a categorical one.
class ColumnBasis {
 public:
  ColumnBasis(ColumnPtr column, const Context& context);

  const Column& column() const { return *column_; }
  bool is_categorical() const { return column_->is_categorical(); }
  std::size_t rows() const { return column_->values.size(); }
  // How many functions there are. With one fewer than distinct() they span every function.
  std::size_t size() const { return means_.size(); }
  std::size_t distinct() const { return distinct_; }
  // The chance that two rows have the same value.
  double tie_chance() const { return tie_chance_; }
  // The rows by increasing value.
  std::span<const Row> order() const { return order_; }
  // Empty for a categorical column.
  std::span<const double> standardised() const { return standardised_; }
  // Orders columns by their distributions, whatever their positions, units and order of rows.
  double signature() const;

  // Whether `other` is constant wherever this column is, and so simple a function of it that this
  // cannot be chance: monotone, or a function of few values.
  bool determines(const ColumnBasis& other) const;

  // The leading functions on the rows from `begin`, with means near 0 and variances near 1.
  void fill(std::size_t begin, View block) const;
  std::size_t bytes() const;

 private:
  void set_waves(std::span<const double> sorted);
  void set_contrasts();

  ColumnPtr column_;
  std::size_t distinct_ = 0;
  double tie_chance_ = 0;
  Array<Row> order_;
  Array<double> standardised_;
  Array<double> coordinates_;  // For a categorical column, its label's place by frequency.
  std::vector<double> means_;
  std::vector<double> scales_;
};

using ColumnBases = std::vector<std::shared_ptr<const ColumnBasis>>;

// Past this, the rarest labels are treated as one.
inline constexpr std::size_t kMostContrasts = 511;

}  // namespace causant
