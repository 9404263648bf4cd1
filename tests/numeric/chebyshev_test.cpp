#include "numeric/chebyshev.hpp"

#include "support/plain_algebra.hpp"

namespace causant {
namespace {

TEST(Chebyshev, PolynomialsAreCosinesOfMultipleAngles) {
  const Values means = values_of(40, [](double k) { return k / 10; });
  const Values scales = values_of(40, [](double k) { return 1 / (k + 1); });
  for (const std::size_t n : {1, 7, 32, 75}) {
    const Values x = values_of(n, [](double i) { return std::cos(i); });
    const Matrix cosines =
        matrix_of(n, 40, [](double i, double k) { return std::cos((k + 1) * i); });
    Matrix out(n, 40);
    chebyshev_polynomials(x, out);
    EXPECT_LT(largest_difference(out, cosines), 1e-12);
    chebyshev_polynomials(x, out, means, scales);
    const auto scaled = [&](int i, int k) { return (cosines(i, k) - means[k]) * scales[k]; };
    EXPECT_LT(largest_difference(out, matrix_of(n, 40, scaled)), 1e-12);
  }
}

TEST(Chebyshev, DerivativeOfACubic) {
  // 2x + (2x² - 1) + (4x³ - 3x) has the derivative 12x² + 4x - 1 = 6 T₂ + 4 T₁ + 5.
  EXPECT_EQ(chebyshev_derivative(Values{2, 1, 1}), (Values{5, 4, 6}));
}

}  // namespace
}  // namespace causant
