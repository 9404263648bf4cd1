// Each command: read the table, make one call, print its result.
#pragma once

#include "arguments.hpp"

namespace cli {

void run_command(const Arguments& arguments, const Catalog& catalog);

}  // namespace cli
