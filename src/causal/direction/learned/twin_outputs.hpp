// A network reads each hypothesis in turn. Its first output is the logit of that hypothesis; any
// others are added over the two, and are the logits of the labels that have no direction.
#pragma once

#include "base/option_spec.hpp"
#include "causal/direction/relation.hpp"
#include "numeric/matrix.hpp"

namespace causant::direction {

inline std::size_t output_count(std::size_t labels) { return labels - 1; }

// The logits from two rows of outputs, forward and backward.
std::vector<double> twin_logits(ConstView forward, ConstView backward);

// Swapping the first two logits swaps their probabilities exactly.
std::vector<double> softmax(std::vector<double> logits);

// The gradient of `weight` times the summed cross-entropy, for outputs whose rows are each example
// forward and then backward. A share `doubt` of each label goes to its mirror image.
Matrix twin_gradient(ConstView outputs, std::span<const Relation> labels, double weight,
                     double doubt);
OptionSpec doubt_option();

}  // namespace causant::direction
