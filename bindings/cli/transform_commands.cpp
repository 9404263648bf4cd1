#include "invocation.hpp"

namespace cli {

void run_for_transform(Invocation& /*invocation*/, const causant_model* /*model*/) {
  throw Failure(kBadUsage, "not built");
}

}  // namespace cli
