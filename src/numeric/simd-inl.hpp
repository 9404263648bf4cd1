// Shared pieces of the Highway kernels, compiled once for each instruction set.
#if defined(CAUSANT_NUMERIC_SIMD_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef CAUSANT_NUMERIC_SIMD_INL_HPP
#undef CAUSANT_NUMERIC_SIMD_INL_HPP
#else
#define CAUSANT_NUMERIC_SIMD_INL_HPP
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cstddef>

#include "numeric/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::CappedTag<double, 8>;
using Pack = hn::Vec<Doubles>;
constexpr Doubles kDoubles;
constexpr std::size_t kLanes = hn::MaxLanes(kDoubles);

HWY_INLINE Pack splat(double value) { return hn::Set(kDoubles, value); }
HWY_INLINE Pack load(const double* from) { return hn::LoadU(kDoubles, from); }
HWY_INLINE void store(Pack pack, double* to) { hn::StoreU(pack, kDoubles, to); }
HWY_INLINE double total(Pack pack) { return hn::GetLane(hn::SumOfLanes(kDoubles, pack)); }

// The first `count` lanes from memory, the rest zero.
HWY_INLINE Pack load_some(const double* from, std::size_t count) {
  if (count >= kLanes) return load(from);
  double lanes[kLanes] = {};
  std::copy_n(from, count, lanes);
  return load(lanes);
}

HWY_INLINE void store_some(Pack pack, double* to, std::size_t count) {
  if (count >= kLanes) return store(pack, to);
  double lanes[kLanes];
  store(pack, lanes);
  std::copy_n(lanes, count, to);
}

// c0 + c1 x + c2 x² + ...
HWY_INLINE Pack polynomial(Pack /*x*/, double c0) { return splat(c0); }
template <class... Higher>
HWY_INLINE Pack polynomial(Pack x, double c0, Higher... higher) {
  return hn::MulAdd(polynomial(x, higher...), x, splat(c0));
}

// Adding this rounds to an integer and leaves that integer in the low bits.
constexpr double kRoundingShift = 0x1.8p52;

template <int kBits>
HWY_INLINE auto low_bits_moved_up(Pack shifted) {
  return hn::ShiftLeft<kBits>(hn::BitCast(hn::RebindToUnsigned<Doubles>(), shifted));
}

// exp(x) for x <= 0, to rounding. Below -300 it is 0, so that products never become subnormal.
HWY_INLINE Pack exp_of_negative(Pack x) {
  const Pack shifted = hn::MulAdd(x, splat(0x1.71547652b82fep0), splat(kRoundingShift));
  const Pack twos = shifted - splat(kRoundingShift);
  Pack rest = hn::NegMulAdd(twos, splat(0x1.62e42feep-1), x);
  rest = hn::NegMulAdd(twos, splat(0x1.a39ef35793c76p-33), rest);
  const Pack near_one =
      polynomial(rest, 1.0, 1.0, 1 / 2.0, 1 / 6.0, 1 / 24.0, 1 / 120.0, 1 / 720.0, 1 / 5040.0,
                 1 / 40320.0, 1 / 362880.0, 1 / 3628800.0, 1 / 39916800.0, 1 / 479001600.0);
  const auto bits =
      hn::BitCast(hn::RebindToUnsigned<Doubles>(), near_one) + low_bits_moved_up<52>(shifted);
  return hn::IfThenElseZero(x > splat(-300), hn::BitCast(kDoubles, bits));
}

// cos(πx) for |x| < 2⁵¹, to 1e-15. In half turns the range reduction is exact.
HWY_INLINE Pack cos_of_half_turns(Pack x) {
  const Pack shifted = x + splat(kRoundingShift);
  const Pack angle = (x - (shifted - splat(kRoundingShift))) * splat(0x1.921fb54442d18p1);
  const Pack cosine =
      polynomial(angle * angle, 1.0, -1 / 2.0, 1 / 24.0, -1 / 720.0, 1 / 40320.0, -1 / 3628800.0,
                 1 / 479001600.0, -1 / 87178291200.0, 1 / 20922789888000.0, -1 / 6402373705728000.0,
                 1 / 2432902008176640000.0);
  return hn::Xor(cosine, hn::BitCast(kDoubles, low_bits_moved_up<63>(shifted)));
}

}  // namespace causant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
