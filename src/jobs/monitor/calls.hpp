// The monitor's calls on whole tables.
#pragma once

#include "base/method.hpp"
#include "base/table.hpp"
#include "jobs/monitor/monitor.hpp"

namespace causant::monitor {

struct Method : MethodInfo {
  bool watches_pairs;
};
const std::vector<Method>& methods();

// The rows of `reference` are in time order.
Monitor fit(const Table& reference, std::string_view method, const Options& options);

// Feeds every row, or on failure none. Columns match by name and categories by label.
Result feed_table(Monitor& monitor, const Table& data, const Options& options);

Result describe(const Monitor& monitor);

}  // namespace causant::monitor
