// Questions about the effect of x on y: what to adjust for, and how large it is.
#pragma once

#include "causal/sem/estimators.hpp"
#include "graph/described.hpp"

namespace causant::sem {

OptionSpecs adjustment_options();
Result adjustment_sets(const DescribedGraph& graph, std::string_view x, std::string_view y,
                       const Options& options);

OptionSpecs effect_options();
Result estimate_effect(const Table& data, std::string_view x, std::string_view y,
                       std::string_view method, const Options& options);

}  // namespace causant::sem
