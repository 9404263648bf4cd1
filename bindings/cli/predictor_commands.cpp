#include "invocation.hpp"

namespace cli {

Commands predictor_commands() { return {}; }

void run_for_predictor(Invocation& /*invocation*/, const causant_model* /*model*/) {
  throw Failure(kBadUsage, "not built");
}

}  // namespace cli
