// A table as the linear tests see it: numbers as they are, ordinal columns as normal scores, and
// categories as indicators of all labels but the first.
#pragma once

#include "base/table.hpp"
#include "numeric/moments.hpp"

namespace causant {

struct LinearFeatures {
  // Column j has the features from starts[j] up to starts[j + 1].
  std::vector<std::size_t> starts;
  Moments moments;
};

// No column may have a missing cell.
LinearFeatures linear_features(const Table& table, const Context& context);

}  // namespace causant
