#include "dependence/measure.hpp"
#include "dependence/measures/correlation.hpp"
#include "dependence/measures/dcor.hpp"
#include "dependence/measures/hsic.hpp"
#include "dependence/measures/kendall.hpp"
#include "dependence/measures/rdc.hpp"

namespace causant {

const std::vector<MeasureMethod>& measures() {
  static const std::vector<MeasureMethod> table = {
      pearson_method(), spearman_method(), kendall_method(),
      dcor_method(),    hsic_method(),     rdc_method(),
  };
  return table;
}

}  // namespace causant
