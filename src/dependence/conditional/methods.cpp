#include "dependence/conditional/automatic.hpp"
#include "dependence/conditional/chi_square.hpp"
#include "dependence/conditional/cmi.hpp"
#include "dependence/conditional/conditional_test.hpp"
#include "dependence/conditional/fisher_z.hpp"
#include "dependence/conditional/gcm.hpp"
#include "dependence/conditional/kci.hpp"
#include "dependence/conditional/rcot.hpp"

namespace causant {

const std::vector<ConditionalMethod>& conditional_methods() {
  static const std::vector<ConditionalMethod> table = {
      fisher_z_method(), chi_square_method(), g_test_method(), kci_method(),
      rcot_method(),     gcm_method(),        cmi_method(),    automatic_method(),
  };
  return table;
}

}  // namespace causant
