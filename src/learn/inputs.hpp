// The columns that a model saw when it was fitted, and the rows of any such table as numbers.
#pragma once

#include <functional>

#include "base/context.hpp"
#include "base/model/fields.hpp"
#include "base/table.hpp"
#include "numeric/matrix.hpp"

namespace causant {

// What becomes of continuous and ordinal columns. One-hot codes stay 0 and 1.
enum class Scaling {
  none,
  centre,
  standardise,  // By the standard deviation over n. A constant column is only centred.
  ranks,        // Into (0, 1), by the fitted rows' mid-ranks, and linearly between those.
};

// The order of the numbers in a row. By name, it does not depend on the order of the columns.
enum class Layout { as_given, by_name };

struct InputColumn {
  std::string name;
  Kind kind = Kind::continuous;
  std::vector<std::string> labels;
  // Its number is (value - centre) * scale or, with `knots`, is interpolated from `levels`.
  double centre = 0;
  double scale = 1;
  std::vector<double> knots;
  std::vector<double> levels;
  std::size_t first = 0;  // Where its numbers start in a row.

  bool is_categorical() const { return kind == Kind::categorical; }
  // One number for each label of a categorical column, and one for any other column.
  std::size_t width() const { return is_categorical() ? labels.size() : 1; }
};

class Inputs {
 public:
  Inputs() = default;
  // The table has no missing cell, and is already matched. Without scaling it needs no rows.
  explicit Inputs(const Table& table, Scaling scaling = Scaling::none,
                  Layout layout = Layout::as_given);
  explicit Inputs(const Fields& saved);
  Fields save() const;

  // In the order of the fitted table, whatever the layout.
  const std::vector<InputColumn>& columns() const { return columns_; }
  std::vector<std::string> names() const;
  // How many numbers a row has, and their names: "weight", or "origin=Japan".
  std::size_t width() const { return width_; }
  std::vector<std::string> number_names() const;

  // The model's columns of `table`, in the fitted order and with the fitted codes; missing cells
  // stay. They match by name, and by position if either side has no names. Other named columns are
  // left out; other unnamed ones are refused, unless they are among the `spare`. So is a label that
  // the model has not seen.
  Table matched(const Table& table, std::string_view argument,
                std::span<const std::string> spare = {}) const;

  // These two take a matched table with no missing cell. The block has width() columns.
  void fill(const Table& matched, std::size_t begin, View block) const;
  Matrix numbers(const Table& matched, const Context& context) const;

 private:
  void lay_out();

  std::vector<InputColumn> columns_;
  Layout layout_ = Layout::as_given;
  std::size_t width_ = 0;
};

// As the front ends name the columns of an array: "0", "1" and so on, or "x[0]", "x[1]".
bool are_unnamed(const std::vector<std::string>& names);

// Of a column with no missing cell.
ColumnPtr without_unused_labels(const ColumnPtr& given);

// The columns in the order of Layout::by_name. Take row_order() of this before drawing rows.
Table sorted_by_name(const Table& table);

// The rows to fit on. A missing cell is refused or, with missing=drop, its row is left out, and so
// is any label that only such rows have. Refuses a table with no columns or under `least` rows.
Table usable_rows(const Table& table, std::string_view argument, std::size_t least,
                  const Context& context);

// A row of `apply(complete rows)` for each row of the table. A missing cell is refused or, with
// missing=drop, gives a row of NaN.
Matrix for_complete_rows(const Table& table, std::string_view argument, const Context& context,
                         const std::function<Matrix(const Table&)>& apply);

}  // namespace causant
