#include "causal/direction/arguments.hpp"

#include "base/error.hpp"
#include "dependence/arguments.hpp"
#include "numeric/grouping.hpp"

namespace causant::direction {

Table complete_pair(const Table& x, const Table& y, const Context& context) {
  if (x.width() > 1 || y.width() > 1) {
    fail(Status::bad_data, "a direction is between two single columns, but x has ", x.width(),
         " and y has ", y.width());
  }
  return joined_arguments(x, y, Table(), context);
}

Table complete_pair(const Table& pair, std::string_view argument, const Context& context) {
  if (pair.width() != 2) fail(Status::bad_data, argument, " has ", pair.width(), " columns, not 2");
  if (!context.drops_missing()) pair.refuse_missing(argument);
  return pair.has_missing() ? pair.take_rows(pair.complete_rows()) : pair;
}

Table informative_pair(const Table& pair, std::string_view argument, const Context& context) {
  Table table = complete_pair(pair, argument, context);
  if (table.rows() < kFewestRows) {
    fail(Status::bad_data, argument, " has ", table.rows(), " complete rows, but needs ",
         kFewestRows);
  }
  for (const ColumnPtr& column : table.columns()) {
    if (!column->constant && !is_nominal(*column)) continue;
    fail(Status::bad_data, "column ", in_quotes(column->name), " of ", argument,
         column->constant ? " is constant" : " has more than two unordered categories");
  }
  return table;
}

bool is_nominal(const Column& column) {
  return column.is_categorical() && group_by_value(column.values).count > 2 + (column.missing > 0);
}

Pair pair_of(const Table& table) {
  Pair pair(table[0].values, table[1].values);
  pair.forward.has_labels = table[0].is_categorical();
  pair.backward.has_labels = table[1].is_categorical();
  return pair;
}

}  // namespace causant::direction
