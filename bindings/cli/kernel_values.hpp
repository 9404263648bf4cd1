// The kernel command: a Gram matrix, random features or a mean embedding, as CSV.
#pragma once

#include "invocation.hpp"

namespace cli {

// `at` may be null.
std::string kernel_values(Invocation& invocation, const causant_data* data, const causant_data* at);

}  // namespace cli
