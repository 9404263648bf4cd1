#include "numeric/batch/batch.hpp"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/batch/batch.cpp"
#include <hwy/foreach_target.h>

#include "numeric/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE::batches {

constexpr hn::RebindToUnsigned<Doubles> kBits;
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kLn2High = 0x1.62e42feep-1;
constexpr double kLn2Low = 0x1.a39ef35793c76p-33;

template <class Formula, class... Inputs>
HWY_INLINE Batch each(const Formula& formula, const Inputs&... inputs) {
  Batch out;
  for (std::size_t i = 0; i < Batch::kSize; i += kLanes) {
    store(formula(load(inputs.lanes + i)...), out.lanes + i);
  }
  return out;
}

// Unlike Min and Max, it keeps a NaN on every instruction set.
HWY_INLINE Pack within(Pack x, double lowest, double highest) {
  const Pack raised = hn::IfThenElse(x < splat(lowest), splat(lowest), x);
  return hn::IfThenElse(raised > splat(highest), splat(highest), raised);
}

HWY_INLINE Pack power_of_two(Pack whole) {
  return hn::BitCast(kDoubles, low_bits_moved_up<52>(whole + splat(kRoundingShift + 1023)));
}

HWY_INLINE Pack nearest_whole(Pack x, double scale) {
  return hn::MulAdd(x, splat(scale), splat(kRoundingShift)) - splat(kRoundingShift);
}

// eˣ = 2^twos (1 + the result)
HWY_INLINE Pack reduced_expm1(Pack x, Pack& twos) {
  twos = nearest_whole(x, 0x1.71547652b82fep0);
  const Pack r = hn::NegMulAdd(twos, splat(kLn2Low), hn::NegMulAdd(twos, splat(kLn2High), x));
  const Pack square = r * r;
  const Pack even =
      polynomial(square, 1 / 2.0, 1 / 24.0, 1 / 720.0, 1 / 40320.0, 1 / 3628800.0, 1 / 479001600.0);
  const Pack odd = polynomial(square, 1 / 6.0, 1 / 120.0, 1 / 5040.0, 1 / 362880.0, 1 / 39916800.0,
                              1 / 6227020800.0);
  return hn::MulAdd(hn::MulAdd(odd, r, even), square, r);
}

HWY_INLINE Pack exp_of(Pack x) {
  Pack twos;
  const Pack rest = reduced_expm1(within(x, -746, 710), twos);
  // In two factors, which reach the subnormal numbers and infinity.
  const Pack half = nearest_whole(twos, 0.5);
  return (rest + splat(1)) * power_of_two(half) * power_of_two(twos - half);
}

HWY_INLINE Pack log_of(Pack x) {
  constexpr std::uint64_t kRootHalf = 0x3fe6a09e667f3bcd;
  const auto is_subnormal = x < splat(0x1p-1022);
  const auto bits = hn::BitCast(kBits, hn::IfThenElse(is_subnormal, x * splat(0x1p54), x)) +
                    hn::Set(kBits, 0x3ff0000000000000 - kRootHalf);
  const Pack twos =
      hn::BitCast(kDoubles, hn::Or(hn::ShiftRight<52>(bits), hn::BitCast(kBits, splat(0x1p52)))) -
      hn::IfThenElse(is_subnormal, splat(0x1p52 + 1077), splat(0x1p52 + 1023));
  const Pack near_one = hn::BitCast(
      kDoubles, hn::And(bits, hn::Set(kBits, 0x000fffffffffffff)) + hn::Set(kBits, kRootHalf));
  // log m = 2 atanh s
  const Pack s = (near_one - splat(1)) / (near_one + splat(1));
  const Pack square = s * s;
  const Pack fourth = square * square;
  const Pack series =
      hn::MulAdd(polynomial(fourth, 2 / 5.0, 2 / 9.0, 2 / 13.0, 2 / 17.0, 2 / 21.0), square,
                 polynomial(fourth, 2 / 3.0, 2 / 7.0, 2 / 11.0, 2 / 15.0, 2 / 19.0));
  const Pack small = hn::MulAdd(series * square, s, hn::MulAdd(twos, splat(kLn2Low), s + s));
  const Pack usual =
      hn::IfThenElse(x < splat(kInfinity), hn::MulAdd(twos, splat(kLn2High), small), x);
  return hn::IfThenElse(x > splat(0), usual,
                        hn::IfThenElse(x == splat(0), splat(-kInfinity),
                                       splat(std::numeric_limits<double>::quiet_NaN())));
}

// log(y + error), where error is what rounding took from y. 2 - y stands for 1 / y near 1, and far
// from 1 the correction is below rounding.
HWY_INLINE Pack corrected_log(Pack y, Pack error) {
  const auto matters = hn::Abs(y - splat(1)) < splat(0.5);
  return log_of(y) + hn::IfThenElseZero(matters, error * (splat(2) - y));
}

HWY_INLINE Pack log1p_of(Pack x) {
  const Pack y = x + splat(1);
  return corrected_log(y, x - (y - splat(1)));
}

void fill(Batch& out, double value) {
  for (std::size_t i = 0; i < Batch::kSize; i += kLanes) store(splat(value), out.lanes + i);
}

Batch affine(const Batch& x, double scale, double shift) {
  return each([=](Pack a) HWY_ATTR { return hn::MulAdd(a, splat(scale), splat(shift)); }, x);
}
Batch scaled_sum(const Batch& x, double scale, const Batch& y) {
  return each([=](Pack a, Pack b) HWY_ATTR { return hn::MulAdd(a, splat(scale), b); }, x, y);
}
Batch times(const Batch& x, const Batch& y) {
  return each([](Pack a, Pack b) HWY_ATTR { return a * b; }, x, y);
}
Batch over(const Batch& x, const Batch& y) {
  return each([](Pack a, Pack b) HWY_ATTR { return a / b; }, x, y);
}
Batch min(const Batch& x, const Batch& y) {
  return each([](Pack a, Pack b) HWY_ATTR { return hn::IfThenElse(b < a, b, a); }, x, y);
}
Batch max(const Batch& x, const Batch& y) {
  return each([](Pack a, Pack b) HWY_ATTR { return hn::IfThenElse(b > a, b, a); }, x, y);
}
Batch clamp(const Batch& x, double lowest, double highest) {
  return each([=](Pack a) HWY_ATTR { return within(a, lowest, highest); }, x);
}
Batch if_below(const Batch& x, double bound, const Batch& then, const Batch& otherwise) {
  return each([=](Pack a, Pack b, Pack c)
                  HWY_ATTR { return hn::IfThenElse(a < splat(bound), b, c); },
              x, then, otherwise);
}
bool any_below(const Batch& x, double bound) {
  for (std::size_t i = 0; i < Batch::kSize; i += kLanes) {
    if (!hn::AllFalse(kDoubles, load(x.lanes + i) < splat(bound))) return true;
  }
  return false;
}
Batch abs(const Batch& x) {
  return each([](Pack a) HWY_ATTR { return hn::Abs(a); }, x);
}
Batch copysign(const Batch& magnitude, const Batch& sign) {
  return each([](Pack a, Pack b) HWY_ATTR { return hn::CopySign(a, b); }, magnitude, sign);
}
double dot(const Batch& x, const Batch& y) {
  Pack sum = splat(0);
  for (std::size_t i = 0; i < Batch::kSize; i += kLanes) {
    sum = hn::MulAdd(load(x.lanes + i), load(y.lanes + i), sum);
  }
  return total(sum);
}

Batch sqrt(const Batch& x) {
  return each([](Pack a) HWY_ATTR { return hn::Sqrt(a); }, x);
}
Batch exp(const Batch& x) {
  return each([](Pack a) HWY_ATTR { return exp_of(a); }, x);
}
Batch expm1(const Batch& x) {
  return each(
      [](Pack a) HWY_ATTR {
        Pack twos;
        const Pack rest = reduced_expm1(within(a, -60, 709), twos);
        const Pack scale = power_of_two(twos);
        return hn::MulAdd(rest, scale, scale - splat(1));
      },
      x);
}
Batch log(const Batch& x) {
  return each([](Pack a) HWY_ATTR { return log_of(a); }, x);
}
Batch log1p(const Batch& x) {
  return each([](Pack a) HWY_ATTR { return log1p_of(a); }, x);
}
Batch log1m_exp(const Batch& x) {
  Batch y;
  Batch error;
  for (std::size_t i = 0; i < Batch::kSize; i += kLanes) {
    Pack twos;
    const Pack rest = reduced_expm1(within(load(x.lanes + i), -708, 0), twos);
    const Pack scale = power_of_two(twos);
    const Pack complement = hn::NegMulAdd(rest, scale, splat(1) - scale);
    store(complement, y.lanes + i);
    store((splat(1) - complement) - hn::MulAdd(rest, scale, scale), error.lanes + i);
  }
  return each([](Pack a, Pack b) HWY_ATTR { return corrected_log(a, b); }, y, error);
}
Batch log_sum_exp(const Batch& x, const Batch& y) {
  const Batch ratio =
      each([](Pack a, Pack b)
               HWY_ATTR { return exp_of(hn::IfThenZeroElse(a == b, hn::Neg(hn::Abs(a - b)))); },
           x, y);
  return each([](Pack a, Pack b, Pack c) HWY_ATTR { return hn::Max(a, b) + log1p_of(c); }, x, y,
              ratio);
}

// The series run on several packs at once, to hide the latency of their recurrences.
constexpr std::size_t kAbreast = 4;

Batch power_series(std::span<const double> weights, const Batch& x) {
  Batch out;
  for (std::size_t i = 0; i < Batch::kSize; i += kAbreast * kLanes) {
    Pack sums[kAbreast];
    for (Pack& sum : sums) sum = splat(weights.back());
    for (std::size_t k = weights.size() - 1; k-- > 0;) {
      for (std::size_t j = 0; j < kAbreast; ++j) {
        sums[j] = hn::MulAdd(sums[j], load(x.lanes + i + j * kLanes), splat(weights[k]));
      }
    }
    for (std::size_t j = 0; j < kAbreast; ++j) store(sums[j], out.lanes + i + j * kLanes);
  }
  return out;
}

Batch chebyshev_series(std::span<const double> weights, const Batch& x) {
  Batch out;
  for (std::size_t i = 0; i < Batch::kSize; i += kAbreast * kLanes) {
    Pack twice[kAbreast];
    Pack last[kAbreast];
    Pack before[kAbreast];
    for (std::size_t j = 0; j < kAbreast; ++j) {
      twice[j] = load(x.lanes + i + j * kLanes) * splat(2);
      last[j] = before[j] = splat(0);
    }
    for (std::size_t k = weights.size(); k-- > 1;) {
      for (std::size_t j = 0; j < kAbreast; ++j) {
        const Pack next = hn::MulAdd(twice[j], last[j], splat(weights[k]) - before[j]);
        before[j] = last[j];
        last[j] = next;
      }
    }
    for (std::size_t j = 0; j < kAbreast; ++j) {
      store(hn::MulAdd(twice[j] * splat(0.5), last[j], splat(weights[0]) - before[j]),
            out.lanes + i + j * kLanes);
    }
  }
  return out;
}

bool advance(RootSearch& search, const Batch& value, const Batch& slope, bool must_bisect) {
  bool goes_on = false;
  for (std::size_t i = 0; i < Batch::kSize; i += kLanes) {
    const Pack x = load(search.x.lanes + i);
    const Pack y = load(value.lanes + i);
    const Pack low = hn::IfThenElse(y < splat(0), x, load(search.low.lanes + i));
    const Pack high = hn::IfThenElse(y < splat(0), load(search.high.lanes + i), x);
    const Pack rise = load(slope.lanes + i);
    const Pack step = y / rise;
    const Pack newton = x - step;
    const auto is_sound = hn::And(rise > splat(0), rise < splat(kInfinity));
    // A small step far from the root comes from a slope that has lost its precision.
    const auto is_short = hn::And(is_sound, hn::Abs(step) < splat(1e-9));
    const auto is_small = hn::And(is_short, hn::Abs(y) < splat(1e-4));
    const auto is_inside =
        hn::And(hn::And(newton > low, newton < high),
                hn::AndNot(is_short, hn::And(is_sound, splat(must_bisect) == splat(0))));
    const Pack next =
        hn::IfThenElse(hn::Or(is_small, is_inside), newton, (low + high) * splat(0.5));
    const auto was_active = load(search.active.lanes + i) > splat(0);
    const auto is_wide = high - low > hn::MulAdd(hn::Abs(x), splat(4e-16), splat(4e-16));
    const auto is_active = hn::And(was_active, hn::AndNot(is_small, is_wide));
    store(low, search.low.lanes + i);
    store(high, search.high.lanes + i);
    store(hn::IfThenElse(was_active, next, x), search.x.lanes + i);
    store(hn::IfThenElseZero(is_active, splat(1)), search.active.lanes + i);
    goes_on |= !hn::AllFalse(kDoubles, is_active);
  }
  return goes_on;
}

}  // namespace causant::HWY_NAMESPACE::batches

#ifndef CAUSANT_BATCH_KERNELS
#define CAUSANT_BATCH_KERNELS(each)                                                               \
  each(fill) each(affine) each(scaled_sum) each(times) each(over) each(min) each(max) each(clamp) \
      each(if_below) each(any_below) each(abs) each(copysign) each(dot) each(sqrt) each(exp)      \
          each(expm1) each(log) each(log1p) each(log1m_exp) each(log_sum_exp) each(power_series)  \
              each(chebyshev_series) each(advance)
#define CAUSANT_BATCH_FIELD(name) decltype(&HWY_NAMESPACE::batches::name) name;  // NOLINT
#define CAUSANT_BATCH_ADDRESS(name) &batches::name,

namespace causant {
// One table for all the kernels: dispatching each call would cost as much as its arithmetic.
struct BatchKernels {
  CAUSANT_BATCH_KERNELS(CAUSANT_BATCH_FIELD)
};
}  // namespace causant
#endif

namespace causant::HWY_NAMESPACE {
BatchKernels batch_kernels() { return {CAUSANT_BATCH_KERNELS(CAUSANT_BATCH_ADDRESS)}; }
}  // namespace causant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace causant {

namespace {
const BatchKernels& kernels() {
  static const BatchKernels chosen = CAUSANT_DISPATCH(batch_kernels)();
  return chosen;
}
}  // namespace

Batch::Batch(double value) { kernels().fill(*this, value); }

Batch::Batch(std::span<const double> values, std::size_t begin) {
  const std::size_t count = std::min(kSize, values.size() - begin);
  std::copy_n(values.data() + begin, count, lanes);
  std::fill(lanes + count, lanes + kSize, values.back());
}

Batch affine(const Batch& x, double scale, double shift) {
  return kernels().affine(x, scale, shift);
}
Batch scaled_sum(const Batch& x, double scale, const Batch& y) {
  return kernels().scaled_sum(x, scale, y);
}
Batch operator+(const Batch& x, const Batch& y) { return scaled_sum(y, 1, x); }
Batch operator-(const Batch& x, const Batch& y) { return scaled_sum(y, -1, x); }
Batch operator*(const Batch& x, const Batch& y) { return kernels().times(x, y); }
Batch operator/(const Batch& x, const Batch& y) { return kernels().over(x, y); }
Batch min(const Batch& x, const Batch& y) { return kernels().min(x, y); }
Batch max(const Batch& x, const Batch& y) { return kernels().max(x, y); }
Batch clamp(const Batch& x, double lowest, double highest) {
  return kernels().clamp(x, lowest, highest);
}
Batch if_below(const Batch& x, double bound, const Batch& then, const Batch& otherwise) {
  return kernels().if_below(x, bound, then, otherwise);
}
bool any_below(const Batch& x, double bound) { return kernels().any_below(x, bound); }
Batch abs(const Batch& x) { return kernels().abs(x); }
Batch copysign(const Batch& magnitude, const Batch& sign) {
  return kernels().copysign(magnitude, sign);
}
double dot(const Batch& x, const Batch& y) { return kernels().dot(x, y); }
Batch sqrt(const Batch& x) { return kernels().sqrt(x); }
Batch exp(const Batch& x) { return kernels().exp(x); }
Batch expm1(const Batch& x) { return kernels().expm1(x); }
Batch log(const Batch& x) { return kernels().log(x); }
Batch log1p(const Batch& x) { return kernels().log1p(x); }
Batch log1m_exp(const Batch& x) { return kernels().log1m_exp(x); }
Batch log_sum_exp(const Batch& x, const Batch& y) { return kernels().log_sum_exp(x, y); }
Batch power_series(std::span<const double> weights, const Batch& x) {
  return kernels().power_series(weights, x);
}
Batch chebyshev_series(std::span<const double> weights, const Batch& x) {
  return kernels().chebyshev_series(weights, x);
}
bool advance(RootSearch& search, const Batch& value, const Batch& slope, bool must_bisect) {
  return kernels().advance(search, value, slope, must_bisect);
}

}  // namespace causant
#endif
