#include "causal/direction/classical/lingam.hpp"

#include "causal/direction/shape.hpp"
#include "numeric/scaling.hpp"

namespace causant::direction {
namespace {

Finder lingam_finder(const Settings& /*settings*/) {
  return [](const Pair& pair, const Context& /*context*/) {
    return difference_of_losses(linear_model_loss(pair.forward), linear_model_loss(pair.backward));
  };
}

}  // namespace

double linear_model_loss(const Sample& sample) {
  Array<double> residuals = linear_residuals(sample);
  if (is_rounding_error(residuals)) return 0;
  standardise(residuals);
  return -negentropy(sample.cause) - negentropy(residuals);
}

DirectionMethod lingam_method() {
  return {{"lingam", "The likelihood ratio of linear models with non-Gaussian noise.", {}},
          lingam_finder};
}

}  // namespace causant::direction
