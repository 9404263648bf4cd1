// Granger causality: whether the past of one series bears on the present of another, given that
// one's own past.
#pragma once

#include "base/method.hpp"
#include "causal/series/timeline.hpp"

namespace causant::series {

struct GrangerQuestion;

struct GrangerMethod : MethodInfo {
  // Writes its keys, and the settings of any inner method.
  void (*test)(const GrangerQuestion& question, Result& result, Result& settings_used);
};

const std::vector<GrangerMethod>& granger_methods();
// Those of every method.
OptionSpecs granger_options();

// An empty method is linear. `given` and `index` are as in SeriesArguments. Keys: method, lags, n,
// dropped_rows, statistic, p_value, log_p_value, deterministic, the method's own, and settings.
Result granger(const Table& cause, const Table& effect, const Table& given, const Table& index,
               std::string_view method, const Options& options);

}  // namespace causant::series
