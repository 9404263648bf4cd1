#include "dependence/arguments.hpp"

#include "base/error.hpp"

namespace causant {
namespace {

void require_same_rows(const Table& x, const Table& other, std::string_view argument) {
  if (other.width() > 0 && other.rows() != x.rows()) {
    fail(Status::bad_data, "x has ", x.rows(), " rows, but ", argument, " has ", other.rows());
  }
}

}  // namespace

Table joined_arguments(const Table& x, const Table& y, const Table& z, const Context& context) {
  if (x.width() == 0 || y.width() == 0) {
    fail(Status::bad_data, x.width() == 0 ? "x" : "y", " has no columns");
  }
  require_same_rows(x, y, "y");
  require_same_rows(x, z, "given");
  if (!context.drops_missing()) {
    x.refuse_missing("x");
    y.refuse_missing("y");
    z.refuse_missing("given");
  }
  const Table table = side_by_side(side_by_side(x, y), z);
  return table.has_missing() ? table.take_rows(table.complete_rows()) : table;
}

std::array<Table, 3> split_arguments(const Table& joined, std::size_t x_width,
                                     std::size_t y_width) {
  const auto x = joined.columns().begin();
  const auto y = x + x_width;
  const auto z = y + y_width;
  return {Table({x, y}), Table({y, z}), Table({z, joined.columns().end()})};
}

void warn_of_constants(const Table& table, std::string_view argument, Result& result) {
  for (const ColumnPtr& column : table.columns()) {
    if (!column->constant) continue;
    result.warn(concat("column ", in_quotes(column->name), " of ", argument,
                       " is constant, so it carries no information"));
  }
}

}  // namespace causant
