// The rows that a report's plots show: all of a short table, and a subset of a long one.
#pragma once

#include "library.hpp"

namespace cli {

struct PlottedColumn {
  std::string name;
  std::vector<double> values;  // Numbers, or the codes of labels.
  Texts labels;                // None where an axis could not show so many.
};

std::vector<PlottedColumn> plotted_rows(const causant_data* data, const Texts& names);

}  // namespace cli
