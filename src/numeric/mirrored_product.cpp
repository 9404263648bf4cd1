#include "numeric/mirrored_product.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/mirrored_product.cpp"
#include <hwy/foreach_target.h>

#include "numeric/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE {

using Group = hn::CappedTag<double, kMirroredGroup>;
constexpr Group kGroup;
constexpr std::size_t kStep = hn::MaxLanes(kGroup);

// For kColumns of the tile, and the first kPacks packs of the vectors.
template <std::size_t kPacks, std::size_t kColumns>
HWY_INLINE void mirror_panel(ConstView panel, std::size_t top, std::size_t left, ConstView block,
                             View sums) {
  constexpr std::size_t kAhead = 2;  // Panels.
  hn::Vec<Group> across[kColumns][kPacks];
  hn::Vec<Group> totals[kColumns][kPacks];
  for (std::size_t j = 0; j < kColumns; ++j) {
    for (std::size_t p = 0; p < kPacks; ++p) {
      across[j][p] = hn::LoadU(kGroup, &block(p * kStep, left + j));
      totals[j][p] = hn::Zero(kGroup);
    }
  }
  const auto ahead = reinterpret_cast<std::uintptr_t>(panel.data) +
                     kAhead * kColumns * panel.stride * sizeof(double);
  for (std::size_t i = 0; i < panel.rows; ++i) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie past the tile, where no pointer may.
    __builtin_prefetch(reinterpret_cast<const void*>(ahead + i * kColumns * sizeof(double)));
    hn::Vec<Group> down[kPacks];
    hn::Vec<Group> own[kPacks];
#pragma GCC unroll 4
    for (std::size_t p = 0; p < kPacks; ++p) {
      down[p] = hn::LoadU(kGroup, &block(p * kStep, top + i));
      own[p] = hn::LoadU(kGroup, &sums(p * kStep, top + i));
    }
#pragma GCC unroll 4
    for (std::size_t j = 0; j < kColumns; ++j) {
      const auto entry = hn::Set(kGroup, panel(i, j));
#pragma GCC unroll 4
      for (std::size_t p = 0; p < kPacks; ++p) {
        own[p] = hn::MulAdd(entry, across[j][p], own[p]);
        totals[j][p] = hn::MulAdd(entry, down[p], totals[j][p]);
      }
    }
#pragma GCC unroll 4
    for (std::size_t p = 0; p < kPacks; ++p) hn::StoreU(own[p], kGroup, &sums(p * kStep, top + i));
  }
  for (std::size_t j = 0; j < kColumns; ++j) {
    for (std::size_t p = 0; p < kPacks; ++p) {
      double* const sum = &sums(p * kStep, left + j);
      hn::StoreU(hn::LoadU(kGroup, sum) + totals[j][p], kGroup, sum);
    }
  }
}

template <std::size_t kPacks>
void mirror_packs(ConstView tile, std::size_t top, std::size_t left, ConstView block, View sums) {
  constexpr std::size_t kColumns = kLanes == 8 ? 4 : 2;  // As many as the registers hold.
  std::size_t j = 0;
  for (; j + kColumns <= tile.columns; j += kColumns)
    mirror_panel<kPacks, kColumns>(tile.column_range(j, j + kColumns), top, left + j, block, sums);
  for (; j < tile.columns; ++j)
    mirror_panel<kPacks, 1>(tile.column_range(j, j + 1), top, left + j, block, sums);
}

void mirror_tile(ConstView tile, std::size_t top, std::size_t left, ConstView block, View sums) {
  for (std::size_t first = 0; first < block.rows; first += 3 * kStep) {
    const std::size_t packs = (block.rows - first) / kStep;
    const auto mirror = packs >= 3   ? mirror_packs<3>
                        : packs == 2 ? mirror_packs<2>
                                     : mirror_packs<1>;
    mirror(tile, top, left, block.row_range(first, block.rows), sums.row_range(first, sums.rows));
  }
}

}  // namespace causant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace causant {

void add_mirrored_product(ConstView tile, std::size_t top, std::size_t left, ConstView block,
                          View sums) {
  CAUSANT_DISPATCH(mirror_tile)(tile, top, left, block, sums);
}

}  // namespace causant
#endif
