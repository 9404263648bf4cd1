// For code that cannot survive a failed allocation.
#pragma once

#include <cstddef>

namespace causant {

// Whether the system would map so many more bytes just now.
bool has_room_for(std::size_t bytes);

}  // namespace causant
