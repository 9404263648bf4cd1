// The options of a command that fits a model to a table that it has read.
#pragma once

#include "invocation.hpp"

namespace cli {

// The call's options, and the codes of --na for the columns of `data`, which the model keeps.
Options fit_options(const Invocation& invocation, const Data& data);

}  // namespace cli
