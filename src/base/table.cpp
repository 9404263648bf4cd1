#include "base/table.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"

namespace causant {

Table::Table(std::vector<ColumnPtr> columns) : columns_(std::move(columns)) {
  for (const ColumnPtr& column : columns_) {
    if (column->values.size() != rows()) {
      fail(Status::bad_data, "column ", in_quotes(column->name), " has ", column->values.size(),
           " rows, but column ", in_quotes(columns_.front()->name), " has ", rows());
    }
  }
}

std::vector<std::string> Table::names() const {
  std::vector<std::string> names;
  names.reserve(width());
  for (const ColumnPtr& column : columns_) names.push_back(column->name);
  return names;
}

std::size_t Table::position(std::string_view name, std::string_view argument) const {
  for (std::size_t j = 0; j < width(); ++j) {
    if (columns_[j]->name == name) return j;
  }
  fail(Status::invalid_argument, argument, ": there is no column ", in_quotes(name),
       width() ? concat("; the nearest is ", in_quotes(nearest_name(name, names()))) : "");
}

Table Table::select(Columns positions) const {
  Table selected;
  for (const std::size_t position : positions) selected.columns_.push_back(columns_[position]);
  return selected;
}

Table Table::take_rows(std::span<const Row> rows) const {
  Table taken;
  for (const ColumnPtr& column : columns_) {
    taken.columns_.push_back(causant::take_rows(*column, rows));
  }
  return taken;
}

bool Table::has_missing() const {
  return std::any_of(columns_.begin(), columns_.end(),
                     [](const ColumnPtr& column) { return column->missing > 0; });
}

Array<Row> Table::complete_rows() const {
  Array<Row> complete(rows());
  for (std::size_t row = 0; row < rows(); ++row) complete[row] = row;
  for (const ColumnPtr& column : columns_) {
    if (column->missing == 0) continue;
    std::erase_if(complete, [&](Row row) { return !std::isfinite(column->values[row]); });
  }
  return complete;
}

void Table::refuse_missing(std::string_view argument) const {
  for (const ColumnPtr& column : columns_) {
    for (std::size_t row = 0; column->missing > 0 && row < rows(); ++row) {
      const double value = column->values[row];
      if (std::isfinite(value)) continue;
      fail(Status::bad_data, argument, ": ", column->place(row), ", column ",
           in_quotes(column->name), " is ", std::isnan(value) ? "missing (NaN)" : "infinite",
           "; missing=drop leaves such rows out");
    }
  }
}

bool Table::is_constant() const {
  return std::all_of(columns_.begin(), columns_.end(),
                     [](const ColumnPtr& column) { return column->constant; });
}

Table side_by_side(const Table& left, const Table& right) {
  std::vector<ColumnPtr> columns = left.columns();
  columns.insert(columns.end(), right.columns().begin(), right.columns().end());
  return Table(std::move(columns));
}

}  // namespace causant
