#include "base/array.hpp"

#include <sys/mman.h>

namespace causant {
namespace {
constexpr std::align_val_t kAlignment{64};
}

void* allocate_aligned(std::size_t bytes) {
  void* memory = ::operator new(bytes, kAlignment);
#ifdef MADV_HUGEPAGE
  // Faulting in small pages costs more than a pass over a large array.
  constexpr std::size_t kPage = 4096;
  constexpr std::size_t kLarge = std::size_t{3} << 20;
  if (bytes >= kLarge) {
    const std::size_t skip = kPage - reinterpret_cast<std::uintptr_t>(memory) % kPage;
    madvise(static_cast<char*>(memory) + skip, bytes - skip - kPage, MADV_HUGEPAGE);
  }
#endif
  return memory;
}

void free_aligned(void* memory) noexcept { ::operator delete(memory, kAlignment); }

}  // namespace causant
