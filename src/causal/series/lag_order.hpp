// How many lags a model of series needs.
#pragma once

#include "causal/series/timeline.hpp"

namespace causant::series {

// lags, max_lag and criterion.
OptionSpecs lag_options();

// The option lags, or else the order from 1 up at which a linear regression of the `targets` on the
// past of all the timeline's series has the best criterion. Writes the key lags.
std::size_t lag_order(const Timeline& timeline, const Table& targets, const Settings& settings,
                      const Context& context, Result& result);

}  // namespace causant::series
