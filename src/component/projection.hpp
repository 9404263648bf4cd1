// A fitted map from a table's rows to a few numbers: features × weights - offsets.
#pragma once

#include "learn/row_features.hpp"

namespace causant::component {

struct Projection {
  RowFeatures features;
  Matrix weights;
  std::vector<double> offsets;

  // The one that is 0 where the features are at their `means`.
  static Projection centred(RowFeatures features, Matrix weights, std::span<const double> means);
  static Projection load(const Fields& saved);
  Fields save() const;

  std::size_t outputs() const { return weights.columns(); }
  bool is_linear() const { return features.map() == RowFeatures::Map::linear; }
  // The table comes from features.inputs().matched(), and has no missing cell.
  Matrix apply(const Table& matched, const Context& context) const;
};

// component_1, component_2 and so on.
std::vector<std::string> component_names(std::size_t count);
// A table under those names.
Table component_table(ConstView components);

}  // namespace causant::component
