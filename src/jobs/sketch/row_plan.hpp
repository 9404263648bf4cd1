// Features of whole rows, which MMD, PCA, CCA and ridge regression read.
#pragma once

#include "learn/row_features.hpp"

namespace causant::sketches {

// row_features, row_kernel, row_bandwidth, feature_map, standardise and target.
OptionSpecs row_plan_options();

// Its moments are those of the features of the inputs, of the features of the target, and then of
// the target's own numbers.
class RowPlan {
 public:
  RowPlan() = default;
  // The pilot is conformed, and has no missing cell. `given` is what the settings were made from.
  RowPlan(const Table& pilot, const Options& given, const Settings& settings,
          const Context& context);
  // `shape` has the plan's columns.
  RowPlan(const Fields& saved, const Table& shape);
  Fields save() const;

  // None; that of all columns; or those of the other columns and of the target.
  const std::vector<RowFeatures>& maps() const { return maps_; }
  const Inputs& target() const { return target_; }
  std::size_t feature_count() const;
  std::size_t width() const { return feature_count() + target_.width(); }

  Moments moments(const Table& conformed, const Context& context) const;

 private:
  std::vector<RowFeatures> maps_;
  Inputs target_;
};

}  // namespace causant::sketches
