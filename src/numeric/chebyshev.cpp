#include "numeric/chebyshev.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/chebyshev.cpp"
#include <hwy/foreach_target.h>

#include "numeric/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE {

// Several packs at once, since each step of the recurrence waits for the one before.
template <std::size_t kPacks>
HWY_INLINE void chebyshev_rows(const double* x, View out, std::span<const double> means,
                               std::span<const double> scales, std::size_t count) {
  Pack before[kPacks];
  Pack last[kPacks];
  Pack twice_x[kPacks];
  for (std::size_t p = 0; p < kPacks; ++p) {
    before[p] = splat(1);
    last[p] = load_some(x + p * kLanes, count);
    twice_x[p] = last[p] + last[p];
  }
  for (std::size_t k = 0; k < out.columns; ++k) {
    const Pack mean = splat(means.empty() ? 0 : means[k]);
    const Pack scale = splat(means.empty() ? 1 : scales[k]);
    for (std::size_t p = 0; p < kPacks; ++p) {
      store_some((last[p] - mean) * scale, &out(p * kLanes, k), count);
      const Pack next = hn::MulSub(twice_x[p], last[p], before[p]);
      before[p] = last[p];
      last[p] = next;
    }
  }
}

void chebyshev_polynomials(std::span<const double> x, View out, std::span<const double> means,
                           std::span<const double> scales) {
  constexpr std::size_t kPacks = 4;
  const std::size_t n = out.rows;
  std::size_t i = 0;
  for (; i + kPacks * kLanes <= n; i += kPacks * kLanes) {
    chebyshev_rows<kPacks>(&x[i], out.row_range(i, n), means, scales, kLanes);
  }
  for (; i < n; i += kLanes) chebyshev_rows<1>(&x[i], out.row_range(i, n), means, scales, n - i);
}

}  // namespace causant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace causant {

void chebyshev_polynomials(std::span<const double> x, View out, std::span<const double> means,
                           std::span<const double> scales) {
  CAUSANT_DISPATCH(chebyshev_polynomials)(x, out, means, scales);
}

std::vector<double> chebyshev_derivative(std::span<const double> weights) {
  std::vector<double> series(weights.size() + 2);
  for (std::size_t k = weights.size(); k > 0; --k) {
    series[k - 1] = series[k + 1] + 2 * k * weights[k - 1];
  }
  series[0] /= 2;
  series.resize(weights.size());
  return series;
}

}  // namespace causant
#endif
