// Whether two autocorrelated series are independent, at each lag and at all of them together.
#pragma once

#include "base/method.hpp"
#include "causal/series/timeline.hpp"

namespace causant::series {

const std::vector<MethodInfo>& independence_methods();
// Those of every method.
OptionSpecs independence_options();

// An empty method is kernel. `index` is as in SeriesArguments. Keys: method, statistic, p_value,
// log_p_value, lag, lags, n, null, the table by_lag, and settings.
Result test_independence(const Table& x, const Table& y, const Table& index,
                         std::string_view method, const Options& options);

}  // namespace causant::series
