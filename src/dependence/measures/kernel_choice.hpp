// From the options that choose a kernel to one variable's Gram matrix.
#pragma once

#include "dependence/measures/gram_pair.hpp"

namespace causant {

// kernel, the bandwidths, copula, features, feature_map and engine.
OptionSpecs kernel_options();

class KernelChoice {
 public:
  // Refuses options that the chosen kernel has no use for.
  explicit KernelChoice(Settings settings);

  std::unique_ptr<GramVariable> variable(const Table& table, Side side, Detail detail,
                                         const Context& context) const;

 private:
  // In the units of points.numbers.
  double bandwidth(const Points& points, Side side, Result& notes, const Context& context) const;
  Matrix random_features(const Points& points, Profile profile, double bandwidth,
                         const Context& context) const;

  Settings settings_;
  std::string kernel_;
};

}  // namespace causant
