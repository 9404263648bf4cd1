#include "numeric/vector_math.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/vector_math.cpp"
#include <hwy/foreach_target.h>

#include "numeric/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE {

// term(i, count, sum) adds the `count` elements from i to the running sum.
template <class Term>
HWY_INLINE double reduce(std::size_t size, const Term& term) {
  constexpr std::size_t kBlock = 1024;
  long double result = 0;
  for (std::size_t i = 0; i < size;) {
    const std::size_t end = std::min(size, i + kBlock);
    Pack a = splat(0);
    Pack b = a;
    Pack c = a;
    Pack d = a;
    for (; i + 4 * kLanes <= end; i += 4 * kLanes) {
      a = term(i, kLanes, a);
      b = term(i + kLanes, kLanes, b);
      c = term(i + 2 * kLanes, kLanes, c);
      d = term(i + 3 * kLanes, kLanes, d);
    }
    for (; i < end; i += kLanes) a = term(i, end - i, a);
    result += total((a + b) + (c + d));
  }
  return static_cast<double>(result);
}

// out = formula(x, y), the same bits wherever an element stands.
template <class Formula>
HWY_INLINE void map(const double* x, const double* y, std::span<double> out,
                    const Formula& formula) {
  std::size_t i = 0;
  for (; i + kLanes <= out.size(); i += kLanes) {
    store(formula(load(x + i), load(y + i)), out.data() + i);
  }
  const std::size_t rest = out.size() - i;
  if (rest) store_some(formula(load_some(x + i, rest), load_some(y + i, rest)), &out[i], rest);
}

double sum(std::span<const double> x) {
  return reduce(x.size(), [&](std::size_t i, std::size_t count, Pack so_far)
                              HWY_ATTR { return so_far + load_some(&x[i], count); });
}

double dot(std::span<const double> x, std::span<const double> y) {
  return reduce(x.size(), [&](std::size_t i, std::size_t count, Pack so_far) HWY_ATTR {
    return hn::MulAdd(load_some(&x[i], count), load_some(&y[i], count), so_far);
  });
}

double largest_magnitude(std::span<const double> x) {
  Pack largest = splat(0);
  for (std::size_t i = 0; i < x.size(); i += kLanes) {
    largest = hn::Max(largest, hn::Abs(load_some(&x[i], x.size() - i)));
  }
  return hn::GetLane(hn::MaxOfLanes(kDoubles, largest));
}

void shift_and_scale(std::span<double> x, double shift, double scale) {
  map(x.data(), x.data(), x,
      [=](Pack a, Pack /*unused*/) HWY_ATTR { return (a + splat(shift)) * splat(scale); });
}

void shift_and_floor(std::span<double> x, double shift, double floor) {
  map(x.data(), x.data(), x,
      [=](Pack a, Pack /*unused*/) HWY_ATTR { return hn::Max(a + splat(shift), splat(floor)); });
}

void keep_where_positive(std::span<const double> x, std::span<double> y) {
  map(x.data(), y.data(), y,
      [](Pack a, Pack b) HWY_ATTR { return hn::IfThenElseZero(a > splat(0), b); });
}

void add_scaled(std::span<const double> x, double weight, std::span<double> y) {
  map(x.data(), y.data(), y,
      [=](Pack a, Pack b) HWY_ATTR { return hn::MulAdd(a, splat(weight), b); });
}

void add_squares(std::span<const double> x, double weight, std::span<double> y) {
  map(x.data(), y.data(), y,
      [=](Pack a, Pack b) HWY_ATTR { return hn::MulAdd(a * splat(weight), a, b); });
}

void multiply_elements(std::span<const double> x, std::span<const double> y,
                       std::span<double> out) {
  map(x.data(), y.data(), out, [](Pack a, Pack b) HWY_ATTR { return a * b; });
}

void exp_of_negatives(std::span<double> x) {
  map(x.data(), x.data(), x, [](Pack a, Pack /*unused*/) HWY_ATTR { return exp_of_negative(a); });
}

void cosines_of_half_turns(std::span<double> x, double phase, double amplitude) {
  map(x.data(), x.data(), x, [=](Pack a, Pack /*unused*/) HWY_ATTR {
    return cos_of_half_turns(a + splat(phase)) * splat(amplitude);
  });
}

double sum_of_cosines(std::span<const double> x, double a, std::span<const double> y, double b,
                      double phase) {
  return reduce(x.size(), [&](std::size_t i, std::size_t count, Pack so_far) HWY_ATTR {
    const Pack partial = hn::MulAdd(load_some(&y[i], count), splat(b), splat(phase));
    const Pack cosines = cos_of_half_turns(hn::MulAdd(load_some(&x[i], count), splat(a), partial));
    if (count >= kLanes) return so_far + cosines;
    return so_far + hn::IfThenElseZero(hn::FirstN(kDoubles, count), cosines);
  });
}

const char* instruction_set() { return hwy::TargetName(HWY_TARGET); }

}  // namespace causant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace causant {

double sum(std::span<const double> x) { return CAUSANT_DISPATCH(sum)(x); }
double dot(std::span<const double> x, std::span<const double> y) {
  return CAUSANT_DISPATCH(dot)(x, y);
}
double largest_magnitude(std::span<const double> x) {
  return CAUSANT_DISPATCH(largest_magnitude)(x);
}
void shift_and_scale(std::span<double> x, double shift, double scale) {
  CAUSANT_DISPATCH(shift_and_scale)(x, shift, scale);
}
void shift_and_floor(std::span<double> x, double shift, double floor) {
  CAUSANT_DISPATCH(shift_and_floor)(x, shift, floor);
}
void keep_where_positive(std::span<const double> x, std::span<double> y) {
  CAUSANT_DISPATCH(keep_where_positive)(x, y);
}
void add_scaled(std::span<const double> x, double weight, std::span<double> y) {
  CAUSANT_DISPATCH(add_scaled)(x, weight, y);
}
void add_squares(std::span<const double> x, double weight, std::span<double> y) {
  CAUSANT_DISPATCH(add_squares)(x, weight, y);
}
void multiply_elements(std::span<const double> x, std::span<const double> y,
                       std::span<double> out) {
  CAUSANT_DISPATCH(multiply_elements)(x, y, out);
}
void exp_of_negatives(std::span<double> x) { CAUSANT_DISPATCH(exp_of_negatives)(x); }
void cosines_of_half_turns(std::span<double> x, double phase, double amplitude) {
  CAUSANT_DISPATCH(cosines_of_half_turns)(x, phase, amplitude);
}
double sum_of_cosines(std::span<const double> x, double a, std::span<const double> y, double b,
                      double phase) {
  return CAUSANT_DISPATCH(sum_of_cosines)(x, a, y, b, phase);
}
const char* instruction_set() { return CAUSANT_DISPATCH(instruction_set)(); }

}  // namespace causant
#endif
