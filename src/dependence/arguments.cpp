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

}  // namespace causant
