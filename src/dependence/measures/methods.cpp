#include "dependence/measure.hpp"
#include "dependence/measures/ace.hpp"
#include "dependence/measures/correlation.hpp"
#include "dependence/measures/dcor.hpp"
#include "dependence/measures/hoeffding.hpp"
#include "dependence/measures/hsic.hpp"
#include "dependence/measures/hsic_agg.hpp"
#include "dependence/measures/kendall.hpp"
#include "dependence/measures/mi.hpp"
#include "dependence/measures/mic.hpp"
#include "dependence/measures/operators.hpp"
#include "dependence/measures/power_divergence.hpp"
#include "dependence/measures/rdc.hpp"
#include "dependence/measures/xi.hpp"

namespace causant {

const std::vector<MeasureMethod>& measures() {
  static const std::vector<MeasureMethod> table = {
      pearson_method(),   spearman_method(), kendall_method(), dcor_method(),
      hsic_method(),      rdc_method(),      xi_method(),      hoeffding_method(),
      ace_method(),       mic_method(),      mi_method(),      power_divergence_method(),
      cramers_v_method(), hsic_agg_method(), hsnic_method(),   coco_method(),
      kcc_method(),       kgv_method(),
  };
  return table;
}

}  // namespace causant
