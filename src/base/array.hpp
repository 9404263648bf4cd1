// Storage for anything as long as the data.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>
#include <vector>

namespace causant {

// A row number. Tables refuse more rows than BLAS can index.
using Row = std::uint32_t;
inline constexpr std::size_t kMaxRows = 2147483647;

void* allocate_aligned(std::size_t bytes);
void free_aligned(void* memory) noexcept;

// Aligned, since some BLAS kernels round differently at different alignments.
template <class T>
struct ArrayAllocator {
  using value_type = T;
  ArrayAllocator() = default;
  template <class U>
  explicit ArrayAllocator(const ArrayAllocator<U>& /*other*/) {}
  T* allocate(std::size_t count) { return static_cast<T*>(allocate_aligned(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t /*count*/) noexcept { free_aligned(memory); }
  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }
  bool operator==(const ArrayAllocator&) const = default;
};

// Array<double>(n) is NOT zeroed; Array<double>(n, 0.0) is.
template <class T>
using Array = std::vector<T, ArrayAllocator<T>>;

}  // namespace causant
