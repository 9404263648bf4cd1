// The test of a pair copula's family by parametric bootstrap (Genest, Rémillard and Beaudoin 2009).
#pragma once

#include "base/option_spec.hpp"
#include "base/table.hpp"
#include "copula/model/model.hpp"

namespace causant::copula {

OptionSpecs goodness_options();

// Refits the model's family, at its rotation, to the ranks of the data. Keys: statistic, the
// Cramér-von Mises distance from the empirical copula; p_value; n; family; parameters; settings.
Result test_fit(const Model& model, const Table& data, const Options& options);

}  // namespace causant::copula
