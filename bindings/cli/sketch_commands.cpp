#include "invocation.hpp"

namespace cli {

Commands sketch_commands() { return {}; }

void run_for_sketch(Invocation& /*invocation*/, const causant_model* /*model*/) {
  throw Failure(kBadUsage, "not built");
}

void run_streamed(Invocation& /*invocation*/) { throw Failure(kBadUsage, "not built"); }

}  // namespace cli
