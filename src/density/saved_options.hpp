// The options of a fit, in a model file. A handle is kept as the text that stands for it.
#pragma once

#include "base/model/fields.hpp"
#include "base/options.hpp"

namespace causant::density {

std::vector<Fields> saved_options(const Options& options);
Options load_options(std::span<const Fields> parts);

}  // namespace causant::density
