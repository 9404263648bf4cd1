// The pieces of a density's summary for people.
#pragma once

#include "base/result.hpp"

namespace causant::density {

using Texts = std::vector<std::string>;

// An empty line, and then the rows in aligned columns.
std::string aligned(const std::vector<Texts>& rows);

// One line with the method, the size and the scores that the description has.
std::string headline(const Result& description, std::size_t width, const char* likelihood_name);

}  // namespace causant::density
