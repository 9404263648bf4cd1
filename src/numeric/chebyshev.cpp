#include "numeric/chebyshev.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/chebyshev.cpp"
#include <hwy/foreach_target.h>

#include "numeric/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE {

void chebyshev_polynomials(std::span<const double> x, View out, std::span<const double> means,
                           std::span<const double> scales) {
  for (std::size_t i = 0; i < out.rows; i += kLanes) {
    const std::size_t count = out.rows - i;
    Pack before = splat(1);
    Pack last = load_some(&x[i], count);
    const Pack twice_x = last + last;
    for (std::size_t k = 0; k < out.columns; ++k) {
      const Pack value = means.empty() ? last : (last - splat(means[k])) * splat(scales[k]);
      store_some(value, &out(i, k), count);
      const Pack next = hn::MulSub(twice_x, last, before);
      before = last;
      last = next;
    }
  }
}

}  // namespace causant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace causant {

HWY_EXPORT(chebyshev_polynomials);

void chebyshev_polynomials(std::span<const double> x, View out, std::span<const double> means,
                           std::span<const double> scales) {
  HWY_DYNAMIC_DISPATCH(chebyshev_polynomials)(x, out, means, scales);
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
