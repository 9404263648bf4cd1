// Mechanisms that are learnt from rows.
#pragma once

#include "causal/sem/mechanism.hpp"
#include "learn/inputs.hpp"

namespace causant::sem {

struct FitChoices {
  bool is_curved;
  bool has_gaussian_noise;  // Otherwise the residuals are resampled.
};

// No cell is missing, and the rows are in the order of their values. Numbers get a regression with
// additive noise. Labels get a table of counts if all parents have labels, and otherwise a
// multinomial logistic regression.
MechanismPtr fit_additive(const Column& node, const Table& parents, FitChoices choices,
                          const Context& context);
MechanismPtr fit_labels(const Column& node, const Table& parents, FitChoices choices,
                        const Context& context);

MechanismPtr load_additive(const Fields& saved, const Table& nodes);
MechanismPtr load_labels(const Fields& saved, const Column& node, const Table& nodes);

// Fails unless each input is one of the nodes, with its labels.
void check_inputs(const Inputs& inputs, const Table& nodes);

}  // namespace causant::sem
