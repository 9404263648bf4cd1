#include "base/table.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/error.hpp"

namespace causant {
namespace {

ColumnPtr stacked_column(std::span<const Table> tables, std::size_t position) {
  const Column& first = tables[0][position];
  Array<double> values;
  std::vector<std::string> labels;
  std::unordered_map<std::string_view, double> code_of;
  for (const Table& table : tables) {
    const Column& part = table[position];
    if (part.kind != first.kind) {
      fail(Status::bad_data, "column ", in_quotes(first.name), " is ", kind_name(first.kind),
           " in one table and ", kind_name(part.kind), " in another; declare it alike in all");
    }
    if (part.kind == Kind::ordinal && part.labels != first.labels) {
      fail(Status::bad_data, "ordinal column ", in_quotes(first.name),
           " must have the same labels, in the same order, in all tables");
    }
    std::vector<double> codes;
    for (const std::string& label : part.labels) {
      const auto [entry, is_new] = code_of.try_emplace(label, labels.size());
      if (is_new) labels.push_back(label);
      codes.push_back(entry->second);
    }
    for (const double value : part.values) {
      const bool is_code = !codes.empty() && std::isfinite(value);
      values.push_back(is_code ? codes[static_cast<std::size_t>(value)] : value);
    }
  }
  return coded_column(first.name, std::move(values), std::move(labels), first.kind);
}

}  // namespace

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

Table stacked(std::span<const Table> tables) {
  if (tables.empty()) return {};
  for (const Table& table : tables) {
    if (table.width() == tables[0].width()) continue;
    fail(Status::bad_data, "one table has ", tables[0].width(), " columns, but another has ",
         table.width());
  }
  std::vector<ColumnPtr> columns(tables[0].width());
  for (std::size_t j = 0; j < columns.size(); ++j) columns[j] = stacked_column(tables, j);
  return Table(std::move(columns));
}

}  // namespace causant
