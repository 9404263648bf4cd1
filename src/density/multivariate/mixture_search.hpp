// The best Gaussian mixture over starts, and over numbers of components by BIC.
#pragma once

#include "density/multivariate/em.hpp"

namespace causant::density {

struct MixturePlan {
  EmRules rules;
  // Every number of components between these is tried, as far as the distinct rows go.
  std::size_t fewest = 1;
  std::size_t most = 1;
  std::size_t starts = 4;
  bool reports_progress = false;

  // From the options below, for a mixture of these variables.
  static MixturePlan of(const Settings& settings, const Layout& layout, const Positions& columns);
};
// components and max_components.
OptionSpecs component_options();

struct MixtureFit : EmFit {
  std::size_t flat_directions = 0;
  // Of each number of components that was tried, from the fewest.
  std::vector<double> log_likelihoods = {};
};

// Its components come heaviest first. It has none if too few rows differ.
MixtureFit fit_mixture(ConstView rows, const MixturePlan& plan, const Context& context);

}  // namespace causant::density
