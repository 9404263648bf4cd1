// What can be computed under a density without a copula.
#pragma once

#include "density/multivariate/estimate.hpp"

namespace causant::density {

struct Plan;
struct Application;

struct Operation : MethodInfo {
  // Empty if the model lacks the operation.
  std::optional<Plan> (*plan)(const Application& call);
};
const std::vector<Operation>& operations();

// given and keep.
OptionSpecs conditioning_options();
// Refuses all but normal distributions and their mixtures.
DensityPtr conditional(const Density& density, const Options& options);

}  // namespace causant::density
