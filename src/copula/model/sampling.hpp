// Drawing rows from a model, given values or intervals of any of its columns.
#pragma once

#include "copula/model/output.hpp"

namespace causant::copula {

OptionSpecs sample_options();

// Keys: exact; effective_sample_size, of the weighted draws that the rows are taken from, or else
// the count of rows; and settings.
Result sample(const Model& model, const Options& options, const Output& output);

}  // namespace causant::copula
