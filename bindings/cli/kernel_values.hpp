// The kernel command: a Gram matrix, random features or a mean embedding, as CSV.
#pragma once

#include "arguments.hpp"

namespace cli {

// `at` may be null. `common` holds the options of every call.
std::string kernel_values(const Arguments& arguments, const Catalog& catalog,
                          const causant_data* data, const causant_data* at,
                          causant_options* common);

}  // namespace cli
