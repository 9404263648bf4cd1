// Every table of methods and options, as one result for help and the reference.
#pragma once

#include "base/result.hpp"

namespace causant {

// The tables `families`, `methods` and `options` of causant_library_methods().
Result method_list();

}  // namespace causant
