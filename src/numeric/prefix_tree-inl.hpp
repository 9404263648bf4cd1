// Running prefix sums over positions, compiled once for each instruction set.
#if defined(CAUSANT_NUMERIC_PREFIX_TREE_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef CAUSANT_NUMERIC_PREFIX_TREE_INL_HPP
#undef CAUSANT_NUMERIC_PREFIX_TREE_INL_HPP
#else
#define CAUSANT_NUMERIC_PREFIX_TREE_INL_HPP
#endif

#include <hwy/highway.h>

#include <array>

#include "base/array.hpp"
#include "numeric/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE {

// A Fenwick tree sixteen wide. A node holds for each child the sum of the children before it, so a
// level costs one load to read and one vector addition to update, with no branch.
template <class T>
class PrefixTree {
 public:
  // For positions 0 to `last`.
  explicit PrefixTree(std::size_t last) {
    std::size_t size = 0;
    for (std::size_t top = last; depth_ == 0 || top > 0; top /= kFan) {
      starts_[depth_++] = size;
      size += (top / kFan + 1) * kFan;
    }
    sums_.assign(size, 0);
    for (std::size_t i = 0; i < kFan * kFan; ++i) later_[i] = i % kFan > i / kFan;
  }

  HWY_INLINE T sum_before(std::size_t position) const {
    T sum = 0;
    for (std::size_t level = 0; level < depth_; ++level, position /= kFan)
      sum += sums_[starts_[level] + position];
    return sum;
  }

  HWY_INLINE void add(std::size_t position, T value) {
    namespace hn = hwy::HWY_NAMESPACE;
    constexpr hn::CappedTag<T, kFan> kTag;
    T* const sums = sums_.data();
    const std::size_t depth = depth_;
    for (std::size_t level = 0; level < depth; ++level, position /= kFan) {
      T* node = sums + starts_[level] + position / kFan * kFan;
      const T* later = &later_[position % kFan * kFan];
      for (std::size_t i = 0; i < kFan; i += hn::MaxLanes(kTag)) {
        hn::Store(hn::Load(kTag, node + i) + hn::Load(kTag, later + i) * hn::Set(kTag, value), kTag,
                  node + i);
      }
    }
  }

  HWY_INLINE void prefetch(std::size_t position) const {
    __builtin_prefetch(&sums_[position / kFan * kFan]);
    __builtin_prefetch(&sums_[position / kFan * kFan + kFan - 1]);
  }

 private:
  static constexpr std::size_t kFan = 16;
  alignas(64) std::array<T, kFan * kFan> later_{};
  Array<T> sums_;
  std::array<std::size_t, 9> starts_{};
  std::size_t depth_ = 0;
};

// Counts marked positions, each marked at most once. Bits at the bottom keep it in cache.
class PositionCounter {
 public:
  explicit PositionCounter(std::size_t last) : words_(last / 64 + 1, 0), tree_(last / 64) {}

  HWY_INLINE std::uint32_t count_before(std::size_t position) const {
    return tree_.sum_before(position / 64) +
           __builtin_popcountll(words_[position / 64] & (bit(position) - 1));
  }
  HWY_INLINE void mark(std::size_t position) {
    words_[position / 64] |= bit(position);
    tree_.add(position / 64, 1);
  }

 private:
  static std::uint64_t bit(std::size_t position) { return std::uint64_t{1} << position % 64; }

  Array<std::uint64_t> words_;
  PrefixTree<std::uint32_t> tree_;
};

}  // namespace causant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
