// The direction of one pair, of a list of pairs, and of a table's columns. causant/direction.h
// lists the keys. An empty method is auto.
#pragma once

#include "causal/direction/judge.hpp"

namespace causant::direction {

Result of_pair(const Table& x, const Table& y, std::string_view method, const Options& options);

// Each table holds an x and a y.
Result of_pairs(std::span<const Table> pairs, const Judge& judge, const Options& options);

// target, and the declarations of columns.
OptionSpecs table_options();
Result of_table(const Table& data, std::string_view method, const Options& options);

}  // namespace causant::direction
