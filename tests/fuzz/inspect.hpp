// Reads all that a new handle holds, as a binding does, and expects it to be well formed.
#pragma once

#include "handles.hpp"

namespace fuzz {

void inspect(const causant_result* result);
void inspect(const causant_data* data);
void inspect(const causant_graph* graph);
inline void inspect(const void* /*other*/) {}

}  // namespace fuzz
