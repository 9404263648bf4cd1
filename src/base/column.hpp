// One named column of data. Immutable once made, and shared between tables.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/array.hpp"

namespace causant {

// The C ABI's kind codes.
enum class Kind : std::int32_t { continuous = 0, ordinal = 1, categorical = 2 };
std::string_view kind_name(Kind kind);

using SourceLines = std::shared_ptr<const std::vector<std::int64_t>>;

struct Column {
  std::string name;
  Kind kind = Kind::continuous;
  // Numbers, or indices into `labels` when there are labels. NaN and infinities are missing cells.
  Array<double> values;
  // Every categorical column has labels, sorted so that no code depends on the order of the rows.
  // An ordinal column may have them, lowest first. A label need not occur.
  std::vector<std::string> labels;
  // Each row's line in its file, or null.
  SourceLines lines;
  // Set by finish_column.
  std::size_t missing = 0;
  bool constant = false;

  bool is_categorical() const { return kind == Kind::categorical; }
  // "row 3", or "line 5" for a column read from a file.
  std::string place(std::size_t row) const;
};
using ColumnPtr = std::shared_ptr<const Column>;

// Counts the missing cells, and notes whether the others are all equal.
ColumnPtr finish_column(Column column);

// Continuous or ordinal numbers; as categorical, each distinct number becomes a label.
ColumnPtr numeric_column(std::string name, Array<double> values, Kind kind = Kind::continuous,
                         SourceLines lines = nullptr);

// A categorical column. An empty optional is a missing cell.
ColumnPtr text_column(std::string name, std::span<const std::optional<std::string_view>> cells,
                      SourceLines lines = nullptr);

// Categorical or ordinal codes into distinct labels; NaN is missing.
ColumnPtr coded_column(std::string name, Array<double> codes, std::vector<std::string> labels,
                       Kind kind, SourceLines lines = nullptr);

ColumnPtr take_rows(const Column& column, std::span<const Row> rows);

}  // namespace causant
