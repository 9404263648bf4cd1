// What the user says about a table's columns, overriding what was inferred.
#pragma once

#include "base/settings.hpp"
#include "base/table.hpp"

namespace causant {

// columns, include, exclude, categorical, ordinal and na.
OptionSpecs declaration_options();

// The table with the declarations in `settings` applied. Untouched columns are shared.
Table declared(const Table& table, const Settings& settings);

// The declarations, sorted by the column that they bear on.
struct Declarations {
  struct OfColumn {
    std::optional<Kind> kind;
    std::vector<std::string> order;  // Of an ordinal column's labels, lowest first.
    std::vector<std::string> missing_codes;
  };

  // An unknown name fails, naming the option and the nearest name.
  Declarations(const std::vector<std::string>& names, const Settings& settings);

  // The column at `position`, as declared.
  ColumnPtr applied(std::size_t position, ColumnPtr column) const;

  std::vector<OfColumn> of_column;
  // The positions that `columns` and `exclude` leave, in the order of `columns`.
  std::vector<std::size_t> kept;
};

// The label, but yes, no, true and false in lower case however they were typed.
std::string folded_flag(std::string_view label);

}  // namespace causant
