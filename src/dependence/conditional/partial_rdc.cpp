#include "dependence/conditional/partial_rdc.hpp"

#include <algorithm>
#include <cmath>

#include "dependence/measures/rdc_features.hpp"
#include "dependence/null/quadratic.hpp"
#include "numeric/blas.hpp"
#include "numeric/lapack.hpp"
#include "numeric/moments.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

// Z must explain what it can of the others, so it gets more functions than they do. Of several
// columns, only wide ones are sure to span the linear trends.
Flexibility flexibility_of_given(std::size_t columns) { return {columns == 1 ? 0.75 : 6, 14}; }

// For orthonormal features whose products with those of Z are `on_z`: the weights that make their
// residuals orthonormal.
Matrix residual_whitening(const Matrix& on_z) {
  Matrix covariance = cross_product(on_z);
  shift_and_scale(covariance.cells(), 0, -1);
  for (std::size_t j = 0; j < covariance.columns(); ++j) covariance(j, j) += 1;
  const std::vector<double> variances = symmetric_eigenvalues(covariance);
  return whitening(
      covariance, std::ranges::count_if(variances, [](double variance) { return variance > 1e-9; }),
      0);
}

class PartialRdc final : public ConditionalTest {
 public:
  PartialRdc(Table table, Settings settings)
      : table_(std::move(table)), settings_(std::move(settings)) {}

  Verdict run(Columns x, Columns y, Columns z, const Context& context,
              Result* details) const override {
    Result unread;
    const Matrix of_x = rdc_features(table_.select(x), settings_, {}, unread, context);
    const Matrix of_y = rdc_features(table_.select(y), settings_, {}, unread, context);
    const Matrix of_z = z.empty() ? Matrix(table_.rows(), 1, 0.0)
                                  : rdc_features(table_.select(z), settings_,
                                                 flexibility_of_given(z.size()), unread, context);
    const std::size_t z_rank = z.empty() ? 0 : of_z.columns();
    Verdict verdict{.rows = table_.rows(),
                    .rows_needed = of_x.columns() + of_y.columns() + z_rank + 2};
    if (verdict.lacks_rows()) return verdict;

    const Matrix x_on_z = paired_cross_product(of_z, of_x, {}, context);
    const Matrix y_on_z = paired_cross_product(of_z, of_y, {}, context);
    const Matrix x_weights = residual_whitening(x_on_z);
    const Matrix y_weights = residual_whitening(y_on_z);
    const double degrees = x_weights.columns() * y_weights.columns();
    verdict.deterministic = degrees == 0;
    if (verdict.deterministic) return verdict;
    Matrix cross = paired_cross_product(of_x, of_y, {}, context);
    multiply(x_on_z, Op::transposed, y_on_z, Op::plain, cross, -1, 1);
    const std::vector<double> correlations =
        canonical_correlations(cross_product(x_weights, product(cross, y_weights)));

    // Bartlett's approximation, with the numerical ranks.
    double log_lambda = 0;
    for (const double r : correlations) log_lambda += std::log1p(-std::min(r * r, 1 - 0x1p-52));
    const double rows =
        table_.rows() - 1.0 - z_rank - (x_weights.columns() + y_weights.columns() + 1) / 2.0;
    verdict.statistic = correlations.front();
    verdict.tail = chi_square_tail(-rows * log_lambda, degrees);
    const auto margin = [&](const Matrix& features) {
      return QuadraticMargin(CentredGram(features, Detail::diagonal, context), false);
    };
    verdict.is_rough = !QuadraticNull(margin(of_x), margin(of_y)).holds();
    if (details && verdict.is_rough)
      details->warn(
          "the p-value may be far too small on so few rows or such rare values; prefer kci");
    if (details) {
      details->set("degrees_of_freedom", static_cast<std::int64_t>(degrees));
      details->set("given_rank", z_rank);
    }
    return verdict;
  }

 private:
  Table table_;
  Settings settings_;
};

}  // namespace

ConditionalMethod partial_rdc_method() {
  return {{"partial_rdc",
           "The conditional form of rdc. It rejects too often on rare values, and where X and Y "
           "both depend strongly on the conditioning columns: prefer kci or rcot.",
           rdc_feature_options()},
          [](const Table& table, const Settings& settings, double /*cache_bytes*/,
             const Context& /*context*/) -> std::unique_ptr<ConditionalTest> {
            return std::make_unique<PartialRdc>(table, settings);
          }};
}

}  // namespace causant
