// The fields of a result's table as columns of text. Each takes the first `rows` records.
#pragma once

#include "format.hpp"

namespace cli {

template <class Print>
TextColumn number_column(const std::string& title, std::size_t rows, const Print& print) {
  TextColumn column{title, Texts(rows), true};
  for (std::size_t row = 0; row < rows; ++row) column.cells[row] = print(row);
  return column;
}

TextColumn name_column(const Result& table, const std::string& key, const std::string& title,
                       std::size_t rows);
TextColumn probability_column(const Result& table, const std::string& key, std::size_t rows);
TextColumn count_column(const Result& table, std::size_t rows);
std::string decimal_text(double value);
TextColumn decimal_column(const Result& table, const std::string& key, std::size_t rows);

// Every field, in the manner that its name and type call for.
std::string records_report(const Result& result, const std::string& key);
// "  label: a, b, c", cut short if it is long. Empty if there are no items.
std::string listed(const std::string& label, Texts items);

}  // namespace cli
