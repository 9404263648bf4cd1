// What the functions on pairs and classifiers share.
#pragma once

#include "causal/direction/learned/classifier.hpp"
#include "guard.hpp"

struct causant_classifier {
  causant::direction::ClassifierPtr classifier;
};

namespace causant::capi {

inline std::vector<Table> checked_pairs(const causant_data* const* pairs, std::int64_t count) {
  std::vector<Table> tables;
  for (const causant_data* pair : checked_list(pairs, count, "pairs")) {
    tables.push_back(non_null(pair, concat("pairs[", tables.size(), "]"))->table);
  }
  return tables;
}

}  // namespace causant::capi
