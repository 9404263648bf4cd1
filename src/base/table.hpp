// Columns of equal length. Copying a table, or selecting from it, shares the columns.
#pragma once

#include "base/column.hpp"

namespace causant {

// Positions of columns in a table.
using Columns = std::span<const std::size_t>;

class Table {
 public:
  Table() = default;
  // Refuses columns of unequal length.
  explicit Table(std::vector<ColumnPtr> columns);

  std::size_t rows() const { return columns_.empty() ? 0 : columns_.front()->values.size(); }
  std::size_t width() const { return columns_.size(); }
  const Column& operator[](std::size_t position) const { return *columns_[position]; }
  const std::vector<ColumnPtr>& columns() const { return columns_; }
  std::vector<std::string> names() const;

  // The position of the named column. An unknown name fails, naming `argument` and the nearest.
  std::size_t position(std::string_view name, std::string_view argument) const;
  Table select(Columns positions) const;
  Table take_rows(std::span<const Row> rows) const;

  bool has_missing() const;
  // The rows with no missing cell.
  Array<Row> complete_rows() const;
  // Fails at the first missing cell, naming `argument`, the column and the row.
  void refuse_missing(std::string_view argument) const;
  // Whether every column is constant.
  bool is_constant() const;

 private:
  std::vector<ColumnPtr> columns_;
};

// The columns of `left`, then those of `right`.
Table side_by_side(const Table& left, const Table& right);
// The rows of each table in turn, under the first one's names. Columns match by position and
// categories by label; other widths, kinds or orders of labels are refused.
Table stacked(std::span<const Table> tables);

}  // namespace causant
