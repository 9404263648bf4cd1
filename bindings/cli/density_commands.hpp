// The commands that make and use joint distributions.
#pragma once

#include "arguments.hpp"

namespace cli {

// Does nothing for a command that is not one of them.
void run_density_command(Arguments arguments, const Catalog& catalog);

}  // namespace cli
