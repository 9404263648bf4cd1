#include "dependence/conditional/kernel/product_statistic.hpp"

#include "numeric/blas.hpp"
#include "numeric/ranks.hpp"
#include "support/plain_algebra.hpp"

namespace causant {
namespace {

constexpr std::size_t kRows = 300;

// Three features, whose spread follows the row but is declared constant.
Residuals spreading_residuals(RandomStream& random) {
  Residuals residuals{{1, 1, 1}, matrix_of(kRows, 4, [&](double i, int k) {
                        return k == 3 ? 1 : random.normal() * (0.2 + i / kRows) / (k + 1);
                      })};
  residuals.products = cross_product(residuals.features());
  return residuals;
}

TEST(ProductStatistic, EqualsItsDoubleSumAndMatchesTheNullOfRandomSigns) {
  RandomStream random(0, "products");
  const Residuals x = spreading_residuals(random);
  const Residuals y = spreading_residuals(random);
  const Matrix x_gram = plain_product(x.features(), transposed(x.features()));
  const Matrix y_gram = plain_product(y.features(), transposed(y.features()));
  double statistic = 0;
  for (std::size_t k = 0; k < kRows * kRows; ++k)
    statistic += x_gram.cells()[k] * y_gram.cells()[k] / kRows;
  const Verdict verdict = test_products(x, y, {}, Context());
  EXPECT_NEAR(verdict.statistic / statistic, 1, 1e-10);

  // Under random signs the test must reject as often as it says, to three standard errors.
  constexpr int kDraws = 3000;
  int rejections = 0;
  for (int draw = 0; draw < kDraws; ++draw) {
    Residuals flipped = y;
    for (std::size_t i = 0; i < kRows; ++i) {
      const double sign = random.below(2) ? 1 : -1;
      for (std::size_t k = 0; k < 3; ++k) flipped.values(i, k) *= sign;
    }
    rejections += test_products(x, flipped, {}, Context()).tail.p <= 0.05;
  }
  EXPECT_NEAR(rejections, 0.05 * kDraws, 3 * std::sqrt(0.0475 * kDraws));
}

TEST(Features, AreEigenfunctionsOfTheCentredKernel) {
  RandomStream random(0, "features");
  const Values values = cauchys(kRows, random);
  const Array<double> scores = normal_scores_to(0, values, sort_column(values).order, Context());
  for (std::size_t i = 0; const double plain : normal_scores(values))
    EXPECT_NEAR(scores[i++], plain, 1e-12);
  const Features features = score_features(scores, Context());
  const Matrix gram = matrix_of(kRows, kRows, [&](int i, int j) {
    return std::exp(-std::pow((scores[i] - scores[j]) / 1.8, 2) / 2);
  });
  Matrix images = plain_product(gram, features.values);
  centre_columns(images);
  const Matrix eigenvalues = cross_product(features.values, images);
  for (std::size_t k = 0; k < features.size(); ++k) {
    const double length = std::sqrt(kRows * squared_norm(images.view().column_range(k, k + 1)));
    EXPECT_GT(eigenvalues(k, k) / length, 0.999) << k;
  }
  EXPECT_NEAR(features.weights[1], std::sqrt(eigenvalues(1, 1) / eigenvalues(0, 0)), 1e-4);
}

}  // namespace
}  // namespace causant
