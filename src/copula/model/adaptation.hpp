// Domain adaptation (Lopez-Paz, Hernández-Lobato and Schölkopf 2012): the vine keeps its structure,
// and only the margins and pair copulas that differ in the target are refitted.
#pragma once

#include "base/option_spec.hpp"
#include "base/table.hpp"
#include "copula/model/model.hpp"

namespace causant::copula {

OptionSpecs adaptation_options();

// `source` is what the model was fitted to. The target may lack columns, or cells: each factor is
// judged on the rows that have all its columns.
ModelPtr adapt(const Model& model, const Table& source, const Table& target,
               const Options& options);

}  // namespace causant::copula
