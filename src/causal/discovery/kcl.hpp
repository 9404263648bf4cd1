// Kernel causal learning (Sun, Janzing, Schölkopf and Fukumizu): edges by tests, and directions by
// the votes of triples, so that a shielded collider shows too.
#pragma once

#include "causal/discovery/search.hpp"

namespace causant {

SearchMethod kcl_method();

}  // namespace causant
