// Checks that the readers of several kinds of model share.
#pragma once

#include "base/model/fields.hpp"

namespace causant {

// Each fails, naming `what`.
void require_between(std::span<const double> numbers, double lowest, double highest,
                     std::string_view what);
void require_distinct(std::vector<std::string> names, std::string_view what);

}  // namespace causant
