// Rows of numbers and labels as CSV.
#pragma once

#include <span>

#include "library.hpp"

namespace cli {

// A text that a spreadsheet would take for a formula gets an apostrophe in front.
std::string csv_header(const Texts& names);
// `values` holds one row after another. In a column with labels, a value is a label's position.
std::string csv_rows(std::span<const double> values, const std::vector<Texts>& labels);
// The header and the rows, where all are numbers.
std::string csv_of_numbers(const Texts& names, std::span<const double> values);
std::string csv_of_table(const causant_data* data, bool has_header = true);

}  // namespace cli
