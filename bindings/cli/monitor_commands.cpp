#include "invocation.hpp"

namespace cli {

Commands monitor_commands() { return {}; }

void run_for_monitor(Invocation& /*invocation*/, const causant_model* /*model*/) {
  throw Failure(kBadUsage, "not built");
}

}  // namespace cli
