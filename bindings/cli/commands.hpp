// Each command: read the table, make one call, print its result.
#pragma once

#include "arguments.hpp"

namespace cli {

// The reader's options, or those of the call that follows it.
Owned<causant_options> options_of(const Arguments& arguments, const Catalog& catalog,
                                  bool for_reader);

void run_command(const Arguments& arguments, const Catalog& catalog);

}  // namespace cli
