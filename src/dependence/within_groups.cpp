#include "dependence/within_groups.hpp"

#include <cmath>

#include "numeric/grouping.hpp"
#include "numeric/ranks.hpp"

namespace causant {
namespace {

ColumnPtr less_group_means(const ColumnPtr& column, const Grouping& groups) {
  Array<double> values = column->values;
  if (column->kind == Kind::ordinal) {
    const Grouping steps = group_by_value(values);
    for (std::size_t row = 0; row < values.size(); ++row) {
      if (std::isfinite(values[row])) values[row] = steps.ids[row];
    }
  }
  // Running means in sorted order: exact for equal values, and the same for any order of the rows.
  std::vector<long double> means(groups.count);
  std::vector<std::size_t> counts(groups.count);
  for (const Row row : row_order(Table({column}))) {
    const std::size_t group = groups.ids[row];
    if (std::isfinite(values[row])) means[group] += (values[row] - means[group]) / ++counts[group];
  }
  for (std::size_t row = 0; row < values.size(); ++row)
    values[row] -= static_cast<double>(means[groups.ids[row]]);
  const ColumnPtr centred =
      numeric_column(column->name, std::move(values), Kind::continuous, column->lines);
  const bool overflows = centred->missing > column->missing;
  return overflows ? column : centred;
}

}  // namespace

Table centred_within(const Table& groups, const Table& table) {
  if (groups.width() == 0) return table;
  const Grouping grouping = group_by_value(groups[0].values);
  std::vector<ColumnPtr> columns = table.columns();
  for (ColumnPtr& column : columns) {
    if (!column->is_categorical()) column = less_group_means(column, grouping);
  }
  return Table(std::move(columns));
}

}  // namespace causant
