#include "causal/direction/automatic.hpp"
#include "causal/direction/classical/anm.hpp"
#include "causal/direction/classical/bqcd.hpp"
#include "causal/direction/classical/gaussianity.hpp"
#include "causal/direction/classical/igci.hpp"
#include "causal/direction/classical/lingam.hpp"
#include "causal/direction/classical/loci.hpp"
#include "causal/direction/classical/pnl.hpp"
#include "causal/direction/classical/reci.hpp"
#include "causal/direction/learned/pretrained.hpp"

namespace causant::direction {

const std::vector<DirectionMethod>& direction_methods() {
  static const std::vector<DirectionMethod> table = {
      automatic_method(), evidence_method(), rcc_method(),         ncc_method(),
      anm_method(),       pnl_method(),      loci_method(),        bqcd_method(),
      igci_method(),      lingam_method(),   gaussianity_method(), reci_method(),
  };
  return table;
}

}  // namespace causant::direction
