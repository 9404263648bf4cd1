#include "causal/direction/finder.hpp"

#include <cmath>

namespace causant::direction {

Finding finding_of_losses(double score, double forward, double backward) {
  Finding finding{score, {}};
  finding.details.set("forward_loss", forward);
  finding.details.set("backward_loss", backward);
  return finding;
}

Finding contrast_of_losses(double forward, double backward) {
  return finding_of_losses(contrast(forward, backward), forward, backward);
}

Finding difference_of_losses(double forward, double backward) {
  return finding_of_losses(std::tanh(backward - forward), forward, backward);
}

}  // namespace causant::direction
