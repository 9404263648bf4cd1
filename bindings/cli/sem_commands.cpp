#include "invocation.hpp"

namespace cli {

Commands sem_commands() { return {}; }

void run_for_sem(Invocation& /*invocation*/, const causant_model* /*model*/) {
  throw Failure(kBadUsage, "not built");
}

}  // namespace cli
