#include "base/room.hpp"

#include <sys/mman.h>

namespace causant {

bool has_room_for(std::size_t bytes) {
  constexpr int kFlags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  void* room = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, kFlags, -1, 0);
  return room != MAP_FAILED && munmap(room, bytes) == 0;
}

}  // namespace causant
