#include "numeric/sorting.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <cstring>

// Unoptimised, the sort keeps branches for wider vectors, which would call Highway's library.
#undef HWY_ABORT
#define HWY_ABORT(...) __builtin_unreachable()

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/sorting.cpp"
#include <hwy/foreach_target.h>

#include "numeric/simd-inl.hpp"

// After foreach_target.h, which has them compiled for each instruction set.
#include <hwy/contrib/sort/traits-inl.h>
#include <hwy/contrib/sort/vqsort-inl.h>

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE {

template <class Key>
void sort_any(std::span<Key> keys) {
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128 && !HWY_HAVE_SCALABLE
  // Below this, setting up the vectorised sort costs more than it saves.
  constexpr std::size_t kFew = 48;
  if (keys.size() >= kFew) {
    using Order = hn::detail::TraitsLane<hn::detail::OrderAscending<Key>>;
    HWY_ALIGN Key scratch[hwy::SortConstants::BufBytes<Key>(HWY_MAX_BYTES) / sizeof(Key)];
    return hn::Sort(hn::SortTag<Key>(), hn::detail::SharedTraits<Order>(), keys.data(), keys.size(),
                    scratch);
  }
#endif
  std::sort(keys.begin(), keys.end());
}

void sort_reals(std::span<double> keys) { sort_any(keys); }
void sort_integers(std::span<std::uint64_t> keys) { sort_any(keys); }

}  // namespace causant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
// The seed for choosing pivots, and all that the sort would need of Highway's shared libraries. A
// fixed one is safe: on a bad run of pivots the sort turns to heapsort.
inline void hwy::Sorter::Fill24Bytes(const void* /*keys*/, std::size_t count, void* bytes) {
  const std::uint64_t seed[] = {0x9e3779b97f4a7c15 * count, 0xbf58476d1ce4e5b9, count};
  std::memcpy(bytes, seed, sizeof seed);
}

namespace causant {

void sort_keys(std::span<double> keys) { CAUSANT_DISPATCH(sort_reals)(keys); }
void sort_keys(std::span<std::uint64_t> keys) { CAUSANT_DISPATCH(sort_integers)(keys); }

}  // namespace causant
#endif
