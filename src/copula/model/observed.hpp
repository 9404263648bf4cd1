// A table's columns, matched to a model's and in its coding.
#pragma once

#include "base/context.hpp"
#include "base/table.hpp"
#include "copula/model/model.hpp"

namespace causant::copula {

struct ObservedColumn {
  Array<double> values;    // Empty if the table lacks the column; NaN where a cell is missing.
  Array<double> censored;  // Empty, or 0 and 1.
  std::vector<ColumnPtr> sources;
};

// 0 and 1, from those numbers or from words for no and yes.
Array<double> censoring_marks(const Column& column);

struct Observed {
  enum class Units { data, levels };
  enum class Need { all, any };

  // Matches by name; but by position where one side has only numbers for names, and the widths are
  // equal. Refuses an unknown label, and levels outside [0, 1]. Missing cells are left to the
  // caller.
  Observed(const Model& model, const Table& table, Units units = Units::data,
           Need need = Need::all);

  void forget(std::size_t column) { columns[column] = {}; }
  // The table's columns that were matched.
  Table used() const;
  bool has(std::size_t column) const { return !columns[column].values.empty(); }
  bool is_missing(std::size_t column, std::size_t row) const {
    return !has(column) || std::isnan(columns[column].values[row]);
  }
  // A missing cell reads as the column's median, or as ½.
  Batch values(std::size_t column, std::size_t begin) const;
  Cell cell(std::size_t column, std::size_t begin) const;
  Levels levels(std::size_t column) const;

  const Model& model;
  std::size_t rows;
  Units units;
  std::vector<ObservedColumn> columns;
};

}  // namespace causant::copula
