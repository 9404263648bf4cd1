#include "kernel/gram.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "numeric/vector_math.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/gram.cpp"
#include <hwy/foreach_target.h>

#include "numeric/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE {

template <Profile kProfile>
HWY_INLINE Pack profile_of(Pack squared) {
  if constexpr (kProfile == Profile::gaussian) return exp_of_negative(squared * splat(-0.5));
  if constexpr (kProfile == Profile::laplacian) return exp_of_negative(hn::Neg(hn::Sqrt(squared)));
  if constexpr (kProfile == Profile::cauchy) return splat(1) / (splat(1) + squared);
  if constexpr (kProfile == Profile::matern32 || kProfile == Profile::matern52) {
    constexpr bool kIsSmoother = kProfile == Profile::matern52;
    const Pack s = hn::Sqrt(hn::Min(squared, splat(1e6)) * splat(kIsSmoother ? 5 : 3));
    return polynomial(s, 1.0, 1.0, kIsSmoother / 3.0) * exp_of_negative(hn::Neg(s));
  }
  if constexpr (kProfile == Profile::distance) return hn::Neg(hn::Sqrt(squared));
  return squared;
}

// Differences are taken directly: ‖a‖² + ‖b‖² - 2ab would lose the distance of close points.
template <Profile kProfile, std::size_t kPacks>
HWY_INLINE void fill_run(const Gram& own, std::size_t row, std::size_t count, const Gram& other,
                         std::size_t column, double shift, double* out) {
  const ConstView a = own.numbers();
  const ConstView b = other.numbers();
  Pack squared[kPacks];
#pragma GCC unroll 8
  for (std::size_t p = 0; p < kPacks; ++p) squared[p] = splat(0);
  for (std::size_t k = 0; k < a.columns; ++k) {
    const Pack centre = splat(b(column, k));
#pragma GCC unroll 8
    for (std::size_t p = 0; p < kPacks; ++p) {
      const Pack gap = load_some(&a(row + p * kLanes, k), count) - centre;
      squared[p] = hn::MulAdd(gap, gap, squared[p]);
    }
  }
  if (!own.groups().empty()) {
    const Pack group = splat(other.groups()[column]);
#pragma GCC unroll 8
    for (std::size_t p = 0; p < kPacks; ++p) {
      const auto is_same = load_some(&own.groups()[row + p * kLanes], count) == group;
      squared[p] = squared[p] + hn::IfThenZeroElse(is_same, splat(own.label_gap()));
    }
  }
#pragma GCC unroll 8
  for (std::size_t p = 0; p < kPacks; ++p) {
    store_some(profile_of<kProfile>(squared[p]) + splat(shift), out + p * kLanes, count);
  }
}

template <Profile kProfile>
void fill_as(const Gram& own, std::size_t row, const Gram& other, std::size_t column, View tile,
             double shift) {
  constexpr std::size_t kPacks = 8;
  for (std::size_t j = 0; j < tile.columns; ++j) {
    std::size_t i = 0;
    for (; i + kPacks * kLanes <= tile.rows; i += kPacks * kLanes) {
      fill_run<kProfile, kPacks>(own, row + i, kLanes, other, column + j, shift, &tile(i, j));
    }
    for (; i < tile.rows; i += kLanes) {
      fill_run<kProfile, 1>(own, row + i, tile.rows - i, other, column + j, shift, &tile(i, j));
    }
  }
}

void fill_tile(const Gram& own, std::size_t row, const Gram& other, std::size_t column, View tile,
               double shift) {
  constexpr std::array kFills = {fill_as<Profile::gaussian>,        fill_as<Profile::laplacian>,
                                 fill_as<Profile::cauchy>,          fill_as<Profile::matern32>,
                                 fill_as<Profile::matern52>,        fill_as<Profile::distance>,
                                 fill_as<Profile::squared_distance>};
  kFills[static_cast<std::size_t>(own.profile())](own, row, other, column, tile, shift);
}

}  // namespace causant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace causant {

Gram::Gram(Matrix numbers, Profile profile, double bandwidth)
    : numbers_(std::move(numbers)), profile_(profile) {
  shift_and_scale(numbers_.cells(), 0, std::min(1 / bandwidth, 1e300));
}

Gram::Gram(const Points& points, Profile profile, double bandwidth)
    : Gram(points.numbers, profile, bandwidth) {
  constexpr double kOutOfReach = 1e100;
  groups_ = points.groups;
  label_gap_ = peak(0) > 0 ? kOutOfReach : std::ldexp(1.0, -2 * points.exponent);
}

Gram::Gram(KernelValues values, std::size_t size)
    : profile_(Profile::other), values_(std::move(values)), rows_(size), peaks_(size) {
  constexpr std::size_t kSide = 16;
  std::iota(rows_.begin(), rows_.end(), 0);
  Matrix tile(kSide, kSide);
  for (std::size_t begin = 0; begin < size; begin += kSide) {
    const std::size_t count = std::min(kSide, size - begin);
    fill(begin, *this, begin, {tile.cells().data(), count, count, kSide});
    for (std::size_t k = 0; k < count; ++k) peaks_[begin + k] = tile(k, k);
  }
}

void Gram::fill(std::size_t row, const Gram& other, std::size_t column, View tile,
                double shift) const {
  if (!values_) return CAUSANT_DISPATCH(fill_tile)(*this, row, other, column, tile, shift);
  values_({rows_.data() + row, tile.rows}, {other.rows_.data() + column, tile.columns}, tile);
  for (std::size_t j = 0; shift != 0 && j < tile.columns; ++j)
    shift_and_scale(tile.column(j), shift, 1);
}

void Gram::fill(std::span<const Row> rows, std::span<const Row> columns, View tile) const {
  const bool is_run =
      std::ranges::adjacent_find(rows, [](Row a, Row b) { return a + 1 != b; }) == rows.end();
  if (is_run && !rows.empty()) return fill(rows[0], take_rows(columns), 0, tile);
  take_rows(rows).fill(0, take_rows(columns), 0, tile);
}

void Gram::fill_gaps(std::size_t row, std::size_t column, View tile) const {
  fill(row, *this, column, tile, values_ ? 0 : -peak(0));
  for (std::size_t j = 0; values_ && j < tile.columns; ++j) {
    for (std::size_t i = 0; i < tile.rows; ++i)
      tile(i, j) -= (peaks_[row + i] + peaks_[column + j]) / 2;
  }
}

Gram Gram::take_rows(std::span<const Row> rows) const {
  Gram taken;
  taken.numbers_ = gather_rows(numbers_, rows);
  for (std::size_t i = 0; !groups_.empty() && i < rows.size(); ++i)
    taken.groups_.push_back(groups_[rows[i]]);
  taken.values_ = values_;
  for (std::size_t i = 0; values_ && i < rows.size(); ++i) {
    taken.rows_.push_back(rows_[rows[i]]);
    taken.peaks_.push_back(peaks_[rows[i]]);
  }
  taken.profile_ = profile_;
  taken.label_gap_ = label_gap_;
  return taken;
}

Gram product(const Gram& a, const Gram& b) {
  const auto both = std::make_shared<const std::array<Gram, 2>>(std::array{a, b});
  const auto values = [both](std::span<const Row> rows, std::span<const Row> columns, View tile) {
    Matrix other(tile.rows, tile.columns);
    (*both)[0].fill(rows, columns, tile);
    (*both)[1].fill(rows, columns, other);
    for (std::size_t j = 0; j < tile.columns; ++j)
      multiply_elements(tile.column(j), other.column(j), tile.column(j));
  };
  return {values, a.size()};
}

}  // namespace causant
#endif
