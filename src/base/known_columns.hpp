// Reading a new column by the labels that a model knows, where new labels may occur.
#pragma once

#include "base/table.hpp"

namespace causant {

// The position of a label, or the count of labels. Numbers match by value and flags in any case.
std::size_t label_position(std::span<const std::string> labels, std::string_view label);

// The column's numbers, or with `labels` each cell's position among them: their count for a label
// that is new. Missing cells stay so. Fails on text where numbers are expected.
Array<double> known_values(const Column& column, std::span<const std::string> labels);

}  // namespace causant
