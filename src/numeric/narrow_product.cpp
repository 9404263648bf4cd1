#include "numeric/narrow_product.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/narrow_product.cpp"
#include <hwy/foreach_target.h>

#include "numeric/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE {

// As many dot products at once as the registers hold.
constexpr std::size_t kLeft = kLanes == 8 ? 5 : 4;
constexpr std::size_t kRight = kLanes == 8 ? 5 : 3;

// Adds the block of c at (i, j). Past an edge the last column stands in, and is not stored.
HWY_INLINE void add_block(ConstView a, std::size_t i, ConstView b, std::size_t j, View c) {
  const double* left[kLeft];
  const double* right[kRight];
  Pack sums[kLeft][kRight];
  for (std::size_t p = 0; p < kLeft; ++p) left[p] = &a(0, std::min(i + p, a.columns - 1));
  for (std::size_t q = 0; q < kRight; ++q) right[q] = &b(0, std::min(j + q, b.columns - 1));
  for (auto& row : sums) std::fill_n(row, kRight, splat(0));
  const std::size_t whole = a.rows - a.rows % kLanes;
  for (std::size_t row = 0; row < whole; row += kLanes) {
    Pack others[kRight];
#pragma GCC unroll 8
    for (std::size_t q = 0; q < kRight; ++q) others[q] = load(right[q] + row);
#pragma GCC unroll 8
    for (std::size_t p = 0; p < kLeft; ++p) {
      const Pack own = load(left[p] + row);
#pragma GCC unroll 8
      for (std::size_t q = 0; q < kRight; ++q) sums[p][q] = hn::MulAdd(own, others[q], sums[p][q]);
    }
  }
#pragma GCC unroll 8
  for (std::size_t p = 0; p < kLeft; ++p) {
#pragma GCC unroll 8
    for (std::size_t q = 0; q < kRight; ++q) {
      if (i + p >= a.columns || j + q >= b.columns) continue;
      double sum = total(sums[p][q]);
      for (std::size_t row = whole; row < a.rows; ++row) sum += left[p][row] * right[q][row];
      c(i + p, j + q) += sum;
    }
  }
}

void narrow_cross_product(ConstView a, ConstView b, View c) {
  constexpr std::size_t kRowsInCache = 512;
  const bool is_square = a.data == b.data && a.columns == b.columns && a.stride == b.stride;
  for (std::size_t j = 0; j < c.columns; ++j) std::fill_n(c.column(j).data(), c.rows, 0.0);
  for (std::size_t begin = 0; begin < a.rows; begin += kRowsInCache) {
    const std::size_t end = std::min(a.rows, begin + kRowsInCache);
    for (std::size_t j = 0; j < b.columns; j += kRight) {
      for (std::size_t i = is_square ? j : 0; i < a.columns; i += kLeft) {
        add_block(a.row_range(begin, end), i, b.row_range(begin, end), j, c);
      }
    }
  }
}

}  // namespace causant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace causant {

HWY_EXPORT(narrow_cross_product);

void narrow_cross_product(ConstView a, ConstView b, View c) {
  HWY_DYNAMIC_DISPATCH(narrow_cross_product)(a, b, c);
}

}  // namespace causant
#endif
