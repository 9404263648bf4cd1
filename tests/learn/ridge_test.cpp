#include "learn/ridge.hpp"

#include "numeric/blas.hpp"
#include "support/plain_algebra.hpp"

namespace causant {
namespace {

// Two groups of four terms, of which only the first matters.
class RidgeRegression : public testing::Test {
 protected:
  RidgeRegression() {
    centre_columns(terms);
    for (std::size_t i = 0; i < kRows; ++i) y(i, 0) += 2 * (terms(i, 0) - terms(i, 3));
    centre_columns(y);
    gram = cross_product(terms);
    targets = {kRows, cross_product(terms, y), {squared_norm(y)}};
    for (int j = 0; j < 8; ++j) prior.add(0.5, j % 4 == 0);
  }

  // (I + X V Xᵀ)⁻¹, the precision of the target in units of the noise.
  Matrix precision(const RidgePrior& at) const {
    return plain_inverse(matrix_of(kRows, kRows, [&](int i, int k) {
      double total = i == k;
      for (int j = 0; j < 8; ++j) total += terms(i, j) * at.variances[j] * terms(k, j);
      return total;
    }));
  }

  static constexpr std::size_t kRows = 60;
  RandomStream random{0, "ridge"};
  Matrix terms = normal_matrix(kRows, 8, random);
  Matrix y = normal_matrix(kRows, 1, random);
  Matrix gram;
  RidgeTargets targets;
  RidgePrior prior;
  Context context;
};

TEST_F(RidgeRegression, EqualsTheGaussianProcessOnTheRows) {
  const RidgeFit fit = Ridge(gram, prior, context).fit(targets);
  const Matrix residuals = plain_product(precision(prior), y);
  const Matrix fitted = matrix_of(kRows, 1, [&](int i, int) { return y(i, 0) - residuals(i, 0); });
  EXPECT_LT(largest_difference(plain_product(terms, fit.coefficients), fitted), 1e-10);
  EXPECT_NEAR(fit.degrees, kRows - plain_trace(precision(prior)), 1e-10);
  EXPECT_NEAR(fit.unexplained[0] * targets.totals[0], cross_product(y, residuals)(0, 0), 1e-10);
}

TEST_F(RidgeRegression, StepsReachAMaximumOfTheMarginalLikelihood) {
  const RidgePrior learned = fit_ridge(gram, targets, prior, 40, context).improved;
  EXPECT_LT(learned.variances[4], 0.02 * learned.variances[0]);
  // The derivative by the first group's variance vanishes: ‖XᵀPy‖² / noise = tr XᵀPX.
  const Matrix group(terms.view().column_range(0, 4));
  const Matrix residuals = plain_product(precision(learned), y);
  const double noise = cross_product(y, residuals)(0, 0) / (kRows - 1);
  const double trace = plain_trace(cross_product(group, plain_product(precision(learned), group)));
  EXPECT_NEAR(squared_norm(cross_product(group, residuals)) / noise / trace, 1, 1e-3);
}

TEST_F(RidgeRegression, AnExactFitByTwinTermsIsFound) {
  std::ranges::copy(terms.column(0), terms.column(5).begin());
  const Matrix exact(terms.view().column_range(0, 1));
  const RidgeTargets target{kRows, cross_product(terms, exact), {squared_norm(exact)}};
  const RidgeFit fit = fit_ridge(cross_product(terms), target, prior, 10, context);
  EXPECT_LT(largest_difference(plain_product(terms, fit.coefficients), exact), 1e-8);
}

TEST_F(RidgeRegression, AConstantTargetChangesNothing) {
  RidgeTargets both = targets;
  both.cross.resize_columns(2);
  std::ranges::fill(both.cross.column(1), 0.0);
  both.totals.push_back(0);
  const Ridge ridge(gram, prior, context);
  EXPECT_EQ(ridge.fit(both).improved.variances, ridge.fit(targets).improved.variances);
}

}  // namespace
}  // namespace causant
