#include "dependence/two_sample/homogeneity.hpp"
#include "dependence/two_sample/hotelling.hpp"
#include "dependence/two_sample/mmd.hpp"
#include "dependence/two_sample/runs.hpp"
#include "dependence/two_sample/smirnov.hpp"

namespace causant::two_samples {

const std::vector<Method>& methods() {
  static const std::vector<Method> table = {mmd_method(),
                                            energy_method(),
                                            ks_method(),
                                            wald_wolfowitz_method(),
                                            friedman_rafsky_method(),
                                            friedman_rafsky_ks_method(),
                                            hotelling_method(),
                                            homogeneity_method()};
  return table;
}

}  // namespace causant::two_samples
