#include "jobs/lists/entries.hpp"
#include "jobs/lists/loaders.hpp"
#include "jobs/monitor/calls.hpp"

namespace causant {

void list_monitor_methods(MethodEntries& entries) { entries.add("monitor", monitor::methods()); }

std::shared_ptr<const void> load_monitor(const SavedModel& saved) {
  return std::make_shared<const monitor::Monitor>(monitor::load(saved));
}

}  // namespace causant
