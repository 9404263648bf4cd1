#include "dependence/conditional/automatic.hpp"
#include "dependence/conditional/chi_square.hpp"
#include "dependence/conditional/cmi.hpp"
#include "dependence/conditional/conditional_test.hpp"
#include "dependence/conditional/fisher_z.hpp"
#include "dependence/conditional/gcm.hpp"
#include "dependence/conditional/hscic.hpp"
#include "dependence/conditional/kci.hpp"
#include "dependence/conditional/partial_dcor.hpp"
#include "dependence/conditional/partial_rdc.hpp"
#include "dependence/conditional/rcot.hpp"
#include "dependence/measure.hpp"

namespace causant {

const std::vector<ConditionalMethod>& conditional_methods() {
  static const std::vector<ConditionalMethod> table = {
      fisher_z_method(), chi_square_method(), g_test_method(),       kci_method(),
      rcot_method(),     gcm_method(),        cmi_method(),          automatic_method(),
      hscic_method(),    hsncic_method(),     partial_dcor_method(), partial_rdc_method(),
  };
  return table;
}

const ConditionalMethod* find_conditional(std::string_view name) {
  const MeasureMethod* measure = find_method(measures(), name);
  return find_method(conditional_methods(), measure ? measure->conditional : name);
}

}  // namespace causant
