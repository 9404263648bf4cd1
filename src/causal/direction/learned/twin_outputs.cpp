#include "causal/direction/learned/twin_outputs.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace causant::direction {

std::vector<double> twin_logits(ConstView forward, ConstView backward) {
  std::vector<double> logits{forward(0, 0), backward(0, 0)};
  for (std::size_t k = 1; k < forward.columns; ++k)
    logits.push_back(forward(0, k) + backward(0, k));
  return logits;
}

std::vector<double> softmax(std::vector<double> logits) {
  const double largest = std::ranges::max(logits);
  for (double& logit : logits) logit = std::exp(logit - largest);
  const double total = std::accumulate(logits.begin(), logits.end(), 0.0);
  for (double& share : logits) share /= total;
  return logits;
}

Matrix twin_gradient(ConstView outputs, std::span<const Relation> labels, double weight,
                     double doubt) {
  Matrix gradient(outputs.rows, outputs.columns);
  for (std::size_t example = 0; example < labels.size(); ++example) {
    const std::size_t row = 2 * example;
    std::vector<double> errors =
        softmax(twin_logits(outputs.row_range(row, row + 1), outputs.row_range(row + 1, row + 2)));
    errors[static_cast<std::size_t>(labels[example])] -= 1 - doubt;
    errors[static_cast<std::size_t>(mirror_of(labels[example]))] -= doubt;
    for (const std::size_t side : {0, 1}) {
      gradient(row + side, 0) = weight * errors[side];
      for (std::size_t k = 1; k < outputs.columns; ++k) {
        gradient(row + side, k) = weight * errors[k + 1];
      }
    }
  }
  return gradient;
}

OptionSpec doubt_option() {
  return {"doubt",
          OptionType::real,
          "0.02",
          "The chance that a training pair is labelled backwards, which bounds its confidence.",
          0,
          0.4};
}

}  // namespace causant::direction
