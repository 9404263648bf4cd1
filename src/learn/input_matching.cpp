// The parts of inputs.hpp that judge a caller's table.
#include "learn/inputs.hpp"
#include "learn/new_rows.hpp"

namespace causant {
namespace {

ColumnPtr recoded(const ColumnPtr& given, const InputColumn& wanted, std::string_view argument) {
  if (given->labels == wanted.labels && given->kind == wanted.kind) return given;
  return finish_column({given->name, wanted.kind, values_as(*given, wanted.labels, argument),
                        wanted.labels, given->lines});
}

}  // namespace

bool are_unnamed(const std::vector<std::string>& names) {
  for (std::size_t j = 0; j < names.size(); ++j) {
    if (names[j] != to_text(j) && !names[j].ends_with(concat("[", j, "]"))) return false;
  }
  return true;
}

ColumnPtr without_unused_labels(const ColumnPtr& given) {
  if (!given->is_categorical()) return given;
  std::vector<double> codes(given->labels.size(), NAN);
  for (const double code : given->values) codes[static_cast<std::size_t>(code)] = 0;
  Column column{given->name, given->kind, given->values, {}, given->lines};
  for (std::size_t old = 0; old < codes.size(); ++old) {
    if (std::isnan(codes[old])) continue;
    codes[old] = column.labels.size();
    column.labels.push_back(given->labels[old]);
  }
  for (double& code : column.values) code = codes[static_cast<std::size_t>(code)];
  return finish_column(std::move(column));
}

Table Inputs::matched(const Table& table, std::string_view argument,
                      std::span<const std::string> spare) const {
  const auto is_spare = [&](const std::string& name) {
    return std::ranges::count(spare, name) > 0;
  };
  std::vector<ColumnPtr> columns;
  for (const std::size_t position : matched_columns(names(), table, argument, true, is_spare))
    columns.push_back(recoded(table.columns()[position], columns_[columns.size()], argument));
  return Table(std::move(columns));
}

Table usable_rows(const Table& table, std::string_view argument, std::size_t least,
                  const Context& context) {
  if (table.width() == 0) fail(Status::bad_data, argument, " has no columns");
  if (!context.drops_missing()) table.refuse_missing(argument);
  Table usable = table;
  if (table.has_missing()) {
    std::vector<ColumnPtr> columns = table.take_rows(table.complete_rows()).columns();
    for (ColumnPtr& column : columns) column = without_unused_labels(column);
    usable = Table(std::move(columns));
  }
  if (usable.rows() < least) {
    fail(Status::bad_data, argument, " has ", usable.rows(), table.has_missing() ? " complete" : "",
         usable.rows() == 1 ? " row" : " rows", "; the least is ", least);
  }
  return usable;
}

Matrix for_complete_rows(const Table& table, std::string_view argument, const Context& context,
                         const std::function<Matrix(const Table&)>& apply) {
  if (!context.drops_missing()) table.refuse_missing(argument);
  if (!table.has_missing()) return apply(table);
  const Array<Row> rows = table.complete_rows();
  const Matrix values = apply(table.take_rows(rows));
  Matrix all(table.rows(), values.columns(), NAN);
  for (std::size_t j = 0; j < values.columns(); ++j) {
    for (std::size_t i = 0; i < rows.size(); ++i) all(rows[i], j) = values(i, j);
  }
  return all;
}

}  // namespace causant
