// Reading a new table as the columns that a model knows.
#pragma once

#include "base/table.hpp"

namespace causant {

// The position in `table` of each name. A table of that width with no names of its own, only "0",
// "1" and so on, matches by position. Fails on an absent column, naming `argument`.
std::vector<std::size_t> known_positions(const Table& table, std::span<const std::string> names,
                                         std::string_view argument);

// The position of a label, or the count of labels. Numbers match by value and flags in any case.
std::size_t label_position(std::span<const std::string> labels, std::string_view label);

// The column's numbers, or with `labels` each cell's position among them: their count for a label
// that is new. Missing cells stay so. Fails on text where numbers are expected.
Array<double> known_values(const Column& column, std::span<const std::string> labels);

}  // namespace causant
