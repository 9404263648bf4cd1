#include "numeric/narrow_products.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/narrow_products.cpp"
#include <hwy/foreach_target.h>

#include "numeric/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE {

// As many dot products at once as the registers hold.
constexpr std::size_t kLeft = kLanes == 8 ? 5 : 4;
constexpr std::size_t kRight = kLanes == 8 ? 5 : 3;

// Adds the products of kLeft columns of a, from i, with the kColumns of b. Past a's edge its last
// column stands in, and is not stored.
template <std::size_t kColumns>
HWY_INLINE void cross_tile(ConstView a, std::size_t i, ConstView b, View c) {
  const double* left[kLeft];
  const double* right[kColumns];
  Pack sums[kLeft][kColumns];
  for (std::size_t p = 0; p < kLeft; ++p) left[p] = &a(0, std::min(i + p, a.columns - 1));
  for (std::size_t q = 0; q < kColumns; ++q) right[q] = &b(0, q);
  for (auto& row : sums) std::fill_n(row, kColumns, splat(0));
  const std::size_t whole = a.rows - a.rows % kLanes;
  for (std::size_t row = 0; row < whole; row += kLanes) {
    Pack others[kColumns];
#pragma GCC unroll 8
    for (std::size_t q = 0; q < kColumns; ++q) others[q] = load(right[q] + row);
#pragma GCC unroll 8
    for (std::size_t p = 0; p < kLeft; ++p) {
      const Pack own = load(left[p] + row);
#pragma GCC unroll 8
      for (std::size_t q = 0; q < kColumns; ++q) {
        sums[p][q] = hn::MulAdd(own, others[q], sums[p][q]);
      }
    }
  }
#pragma GCC unroll 8
  for (std::size_t p = 0; p < kLeft; ++p) {
#pragma GCC unroll 8
    for (std::size_t q = 0; q < kColumns; ++q) {
      if (i + p >= a.columns) continue;
      double sum = total(sums[p][q]);
      for (std::size_t row = whole; row < a.rows; ++row) sum += left[p][row] * right[q][row];
      c(i + p, q) += sum;
    }
  }
}

// For a `b` of at most kColumns.
template <std::size_t kColumns = kRight>
void cross_strip(ConstView a, ConstView b, View c) {
  if constexpr (kColumns > 1) {
    if (b.columns < kColumns) return cross_strip<kColumns - 1>(a, b, c);
  }
  for (std::size_t i = 0; i < a.columns; i += kLeft) cross_tile<kColumns>(a, i, b, c);
}

void add_cross_strips(ConstView a, ConstView b, View c, bool lower_only) {
  constexpr std::size_t kRowsInCache = 520;
  for (std::size_t begin = 0; begin < a.rows; begin += kRowsInCache) {
    const std::size_t end = std::min(a.rows, begin + kRowsInCache);
    for (std::size_t j = 0; j < b.columns; j += kRight) {
      const std::size_t first = lower_only ? j : 0;
      const std::size_t stop = std::min(b.columns, j + kRight);
      cross_strip(a.row_range(begin, end).column_range(first, a.columns),
                  b.row_range(begin, end).column_range(j, stop),
                  c.row_range(first, a.columns).column_range(j, stop));
    }
  }
}

// A tile of outputs is kTall packs by at most kWide columns, which fits in the registers.
constexpr std::size_t kTall = kLanes == 8 ? 4 : 3;
constexpr std::size_t kWide = 4;

template <std::size_t kPacks, std::size_t kColumns>
HWY_INLINE void product_tile(ConstView block, std::span<const std::size_t> used, ConstView weights,
                             View out, std::size_t count) {
  Pack tile[kColumns][kPacks];
  for (std::size_t k = 0; k < kColumns; ++k) {
    for (std::size_t p = 0; p < kPacks; ++p) tile[k][p] = load_some(&out(p * kLanes, k), count);
  }
  for (const std::size_t j : used) {
    Pack values[kPacks];
    for (std::size_t p = 0; p < kPacks; ++p) values[p] = load_some(&block(p * kLanes, j), count);
    for (std::size_t k = 0; k < kColumns; ++k) {
      const Pack weight = splat(weights(j, k));
      for (std::size_t p = 0; p < kPacks; ++p)
        tile[k][p] = hn::MulAdd(values[p], weight, tile[k][p]);
    }
  }
  for (std::size_t k = 0; k < kColumns; ++k) {
    for (std::size_t p = 0; p < kPacks; ++p) store_some(tile[k][p], &out(p * kLanes, k), count);
  }
}

template <std::size_t kColumns>
HWY_INLINE void product_tiles(ConstView block, std::span<const std::size_t> used, ConstView weights,
                              View out) {
  const std::size_t n = block.rows;
  std::size_t i = 0;
  for (; i + kTall * kLanes <= n; i += kTall * kLanes) {
    product_tile<kTall, kColumns>(block.row_range(i, n), used, weights, out.row_range(i, n),
                                  kLanes);
  }
  for (; i < n; i += kLanes) {
    product_tile<1, kColumns>(block.row_range(i, n), used, weights, out.row_range(i, n), n - i);
  }
}

void add_product(ConstView block, ConstView weights, View out) {
  std::vector<std::size_t> used;
  used.reserve(weights.rows);
  for (std::size_t j = 0; j < weights.rows; ++j) {
    bool is_used = false;
    for (std::size_t k = 0; k < weights.columns; ++k) is_used |= weights(j, k) != 0;
    if (is_used) used.push_back(j);
  }
  std::size_t k = 0;
  for (; k + kWide <= out.columns; k += kWide) {
    product_tiles<kWide>(block, used, weights.column_range(k, k + kWide),
                         out.column_range(k, k + kWide));
  }
  for (; k < out.columns; ++k) {
    product_tiles<1>(block, used, weights.column_range(k, k + 1), out.column_range(k, k + 1));
  }
}

}  // namespace causant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace causant {

void add_cross_product(ConstView a, ConstView b, View sums) {
  CAUSANT_DISPATCH(add_cross_strips)(a, b, sums, false);
}

void add_lower_cross_product(ConstView a, View sums) {
  CAUSANT_DISPATCH(add_cross_strips)(a, a, sums, true);
}

void add_product(ConstView block, ConstView weights, View out) {
  CAUSANT_DISPATCH(add_product)(block, weights, out);
}

}  // namespace causant
#endif
