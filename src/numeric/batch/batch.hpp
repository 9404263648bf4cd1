// Sixty-four numbers that act as one, so that a formula is written once, compiled once, and runs on
// the widest instruction set. A lane's bits never depend on the other lanes.
#pragma once

#include <algorithm>
#include <span>

namespace causant {

// Not aligned to a cache line: GCC 12 fails to align the temporaries of conditional expressions.
struct alignas(16) Batch {
  static constexpr std::size_t kSize = 64;

  // Not zeroed.
  Batch() {}
  Batch(double value);
  // The values from `begin` on. Past their end, the last one repeats.
  Batch(std::span<const double> values, std::size_t begin);
  // To the values from `begin` on, as far as they go.
  void write(std::span<double> values, std::size_t begin) const {
    std::copy_n(lanes, std::min(kSize, values.size() - begin), values.data() + begin);
  }

  double& operator[](std::size_t lane) { return lanes[lane]; }
  double operator[](std::size_t lane) const { return lanes[lane]; }

  double lanes[kSize];
};

// x * scale + shift
Batch affine(const Batch& x, double scale, double shift);
// x * scale + y
Batch scaled_sum(const Batch& x, double scale, const Batch& y);
Batch operator+(const Batch& x, const Batch& y);
Batch operator-(const Batch& x, const Batch& y);
Batch operator*(const Batch& x, const Batch& y);
Batch operator/(const Batch& x, const Batch& y);
inline Batch operator-(const Batch& x) { return affine(x, -1, 0); }
inline Batch operator+(const Batch& x, double y) { return affine(x, 1, y); }
inline Batch operator+(double x, const Batch& y) { return affine(y, 1, x); }
inline Batch operator-(const Batch& x, double y) { return affine(x, 1, -y); }
inline Batch operator-(double x, const Batch& y) { return affine(y, -1, x); }
inline Batch operator*(const Batch& x, double y) { return affine(x, y, 0); }
inline Batch operator*(double x, const Batch& y) { return affine(y, x, 0); }

Batch min(const Batch& x, const Batch& y);
Batch max(const Batch& x, const Batch& y);
// NaN stays NaN.
Batch clamp(const Batch& x, double lowest, double highest);
// x < bound ? then : otherwise
Batch if_below(const Batch& x, double bound, const Batch& then, const Batch& otherwise);
bool any_below(const Batch& x, double bound);
Batch abs(const Batch& x);
Batch copysign(const Batch& magnitude, const Batch& sign);
double dot(const Batch& x, const Batch& y);

Batch sqrt(const Batch& x);
Batch exp(const Batch& x);
// Saturates near 10³⁰⁸.
Batch expm1(const Batch& x);
Batch log(const Batch& x);
Batch log1p(const Batch& x);
// log(1 - eˣ), for x <= 0.
Batch log1m_exp(const Batch& x);
// log(eˣ + eʸ)
Batch log_sum_exp(const Batch& x, const Batch& y);

// Σ weights[k] xᵏ
Batch power_series(std::span<const double> weights, const Batch& x);
// Σ weights[k] T_k(x)
Batch chebyshev_series(std::span<const double> weights, const Batch& x);

// Where the search for the roots of increasing functions stands.
struct RootSearch {
  Batch low, high, x;
  Batch active = 1;  // 0 in the lanes that have converged.
};
// Takes Newton's step, or bisects where that leaves the bracket. False once all have converged.
bool advance(RootSearch& search, const Batch& value, const Batch& slope, bool must_bisect);

// function(x, value, slope) increases in x, on a scale where 1e-9 is a small step.
template <class Function>
Batch find_roots(const Batch& low, const Batch& high, const Batch& start,
                 const Function& function) {
  // Bisecting every other step from then on bounds the work, whatever Newton's method does.
  constexpr int kTrustedSteps = 12;
  RootSearch search{low, high, min(max(start, low), high)};
  Batch value;
  Batch slope;
  for (int step = 0; step < 200; ++step) {
    function(search.x, value, slope);
    if (!advance(search, value, slope, step > kTrustedSteps && step % 2)) break;
  }
  return search.x;
}

}  // namespace causant
