// The generator as callers reach it.
#pragma once

#include "base/option_spec.hpp"
#include "base/table.hpp"

namespace causant::direction {

// rows, index and relation, beside the recipe's own.
OptionSpecs generate_options();

// The columns x and y. An empty recipe is the default.
Table generate(std::string_view recipe, const Options& options);

}  // namespace causant::direction
