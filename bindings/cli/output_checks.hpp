// Slips in a command's outputs, found before any work is lost to them.
#pragma once

#include "arguments.hpp"

namespace cli {

// Refuses an output that cannot be written, or that is also an input or another output.
void check_output_paths(const Arguments& arguments, const Catalog& catalog);

}  // namespace cli
