#include "numeric/narrow_products.hpp"

#include "numeric/blas.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/narrow_products.cpp"
#include <hwy/foreach_target.h>

#include "numeric/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE {

// A tile of sums is kTall by at most kWide packs, which fits in the registers.
constexpr std::size_t kTall = kLanes == 8 ? 4 : 3;
constexpr std::size_t kWide = 4;

template <std::size_t kLeft, std::size_t kRight>
HWY_INLINE void cross_tile(ConstView left, ConstView right, View sums) {
  Pack tile[kLeft][kRight];
  for (auto& row : tile) {
    for (Pack& pack : row) pack = splat(0);
  }
  for (std::size_t i = 0; i + kLanes <= left.rows; i += kLanes) {
    Pack values[kLeft];
    for (std::size_t a = 0; a < kLeft; ++a) values[a] = load(&left(i, a));
    for (std::size_t b = 0; b < kRight; ++b) {
      const Pack factor = load(&right(i, b));
      for (std::size_t a = 0; a < kLeft; ++a)
        tile[a][b] = hn::MulAdd(values[a], factor, tile[a][b]);
    }
  }
  for (std::size_t b = 0; b < kRight; ++b) {
    for (std::size_t a = 0; a < kLeft; ++a) sums(a, b) += total(tile[a][b]);
  }
}

template <std::size_t kLeft>
HWY_INLINE void cross_tiles(ConstView left, ConstView right, View sums) {
  std::size_t b = 0;
  for (; b + kWide <= right.columns; b += kWide) {
    cross_tile<kLeft, kWide>(left, right.column_range(b, b + kWide),
                             sums.column_range(b, b + kWide));
  }
  for (; b < right.columns; ++b) {
    cross_tile<kLeft, 1>(left, right.column_range(b, b + 1), sums.column_range(b, b + 1));
  }
}

void add_cross_product(ConstView block, ConstView narrow, View sums) {
  std::size_t a = 0;
  for (; a + kTall <= block.columns; a += kTall) {
    cross_tiles<kTall>(block.column_range(a, a + kTall), narrow, sums.row_range(a, a + kTall));
  }
  for (; a < block.columns; ++a) {
    cross_tiles<1>(block.column_range(a, a + 1), narrow, sums.row_range(a, a + 1));
  }
  for (std::size_t i = block.rows / kLanes * kLanes; i < block.rows; ++i) {
    for (std::size_t b = 0; b < narrow.columns; ++b) {
      for (a = 0; a < block.columns; ++a) sums(a, b) += block(i, a) * narrow(i, b);
    }
  }
}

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

HWY_EXPORT(add_cross_product);
HWY_EXPORT(add_product);

void add_cross_product(ConstView block, ConstView narrow, View sums) {
  HWY_DYNAMIC_DISPATCH(add_cross_product)(block, narrow, sums);
}

Matrix block_cross_product(ConstView block) {
  // Wider blocks leave the cache, and repacking then pays.
  constexpr std::size_t kWidest = 256;
  constexpr std::size_t kStrip = 4;
  const std::size_t width = block.columns;
  if (width > kWidest) return cross_product(block);
  Matrix products(width, width, 0.0);
  for (std::size_t j = 0; j < width; j += kStrip) {
    const std::size_t end = std::min(width, j + kStrip);
    add_cross_product(block.column_range(j, width), block.column_range(j, end),
                      products.view().row_range(j, width).column_range(j, end));
  }
  for (std::size_t j = 0; j < width; ++j) {
    for (std::size_t i = 0; i < j; ++i) products(i, j) = products(j, i);
  }
  return products;
}

void add_product(ConstView block, ConstView weights, View out) {
  HWY_DYNAMIC_DISPATCH(add_product)(block, weights, out);
}

}  // namespace causant
#endif
