// A whole table as one line, to compare with what it should be.
#pragma once

#include <cmath>

#include "base/table.hpp"
#include "base/text.hpp"

namespace causant {

// "a: 1 _ 3; b(categorical): x y x", where _ is a missing cell.
inline std::string table_text(const Table& table) {
  std::vector<std::string> columns;
  for (const ColumnPtr& column : table.columns()) {
    std::string text = column->name;
    if (column->kind != Kind::continuous) text += concat("(", kind_name(column->kind), ")");
    text += ":";
    for (const double value : column->values) {
      text += " ";
      if (!std::isfinite(value)) {
        text += "_";
      } else {
        text += column->labels.empty() ? to_text(value) : column->labels[value];
      }
    }
    columns.push_back(text);
  }
  return join(columns, "; ");
}

}  // namespace causant
