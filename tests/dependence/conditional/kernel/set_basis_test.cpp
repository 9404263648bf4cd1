#include "dependence/conditional/kernel/set_basis.hpp"

#include <set>

#include "dependence/conditional/kernel/adaptive_regression.hpp"
#include "dependence/conditional/kernel/strongest_products.hpp"
#include "numeric/blas.hpp"
#include "support/plain_algebra.hpp"

namespace causant {
namespace {

ColumnBases bases_of(const Table& table) {
  ColumnBases bases;
  for (const ColumnPtr& column : table.columns()) {
    bases.push_back(std::make_shared<ColumnBasis>(column, Context()));
  }
  return bases;
}

TEST(ColumnBasis, ContrastsAreOrthonormal) {
  const Values labels = values_of(200, [](int i) { return i * i % 11; });
  const ColumnBasis basis(column_of("z", labels, Kind::categorical), Context());
  ASSERT_EQ(basis.size(), 5);
  Matrix block(200, 6, 1.0);
  basis.fill(0, block.view().column_range(0, 5));
  const Matrix expected = matrix_of(6, 6, [](int i, int j) { return 200.0 * (i == j); });
  EXPECT_LT(largest_difference(cross_product(block), expected), 1e-10);
}

TEST(Interactions, AreAllTheProductsUpToADegree) {
  const std::vector<MainEffect> effects = {{0, 9, false}, {9, 9, false}, {18, 9, false}};
  std::set<std::vector<std::size_t>> distinct;
  for (const Interaction& product : choose_interactions(effects, 5, 1000))
    distinct.insert(product.terms);
  // The 56 monomials in three variables, less the constant and the 15 pure powers.
  EXPECT_EQ(distinct.size(), 40);
  // Degree 4 has 9 products of two columns and 3 of three, after 10 of lower degree.
  EXPECT_EQ(choose_interactions(effects, 5, 18).size(), 10);
  EXPECT_EQ(choose_interactions(effects, 5, 20).size(), 19);
}

TEST(StrongestProducts, KeepEqualWeightsAllOrNone) {
  const std::vector<std::vector<double>> weights = {{1, 0.5, 0.1}, {1, 0.5, 0.1}};
  EXPECT_EQ(strongest_products(weights, 2, 0).size(), 1);
  EXPECT_EQ(strongest_products(weights, 5, 0).size(), 4);
  EXPECT_EQ(strongest_products(weights, 9, 0.06).size(), 6);
}

TEST(SetBasis, SpansEveryFunctionOfFewCells) {
  const Table z = table_of(
      {values_of(120, [](int i) { return i % 3; }), values_of(120, [](int i) { return i % 4; })},
      Kind::categorical);
  const SetBasis basis(bases_of(z), {100, 12}, Context());
  EXPECT_TRUE(basis.is_complete());
  EXPECT_EQ(basis.size(), 11);
}

// The share of the noise's variance by which the regression misses `curve`.
template <class Curve>
double relative_error(std::size_t width, const Curve& curve) {
  constexpr std::size_t kRows = 1000;
  constexpr double kNoise = 0.2;
  RandomStream random(0, "regression");
  std::vector<Values> z(width);
  for (Values& column : z) column = normals(kRows, random);
  Matrix truth = matrix_of(kRows, 1, [&](int i, int) {
    return curve(values_of(width, [&](int j) { return z[j][i]; }));
  });
  Matrix y =
      matrix_of(kRows, 1, [&](int i, int) { return truth(i, 0) + kNoise * random.normal(); });
  centre_columns(truth);
  centre_columns(y);
  const Context context;
  const SetBasis basis(bases_of(table_of(z)), {150, 0}, context);
  AdaptiveRegression regression(basis, context);
  Targets targets = regression.targets(std::move(y));
  regression.for_each_fitted(regression.fit(targets, 1), [&](std::size_t begin, ConstView fitted) {
    for (std::size_t i = 0; i < fitted.rows; ++i) truth(begin + i, 0) -= fitted(i, 0);
  });
  return squared_norm(truth) / kRows / (kNoise * kNoise);
}

// Fitting 150 terms by least squares would cost 0.15 in noise alone. Each curve needs one of the
// kinds of added term.
TEST(AdaptiveRegression, FollowsCurvesThatTheSetsTermsMiss) {
  using Row = const Values&;
  EXPECT_LT(relative_error(5, [](Row z) { return std::sin(z[0] + z[1] + z[2] - z[3]); }), 0.15);
  EXPECT_LT(relative_error(5, [](Row z) { return std::sin(5 * z[2]); }), 0.15);
  EXPECT_LT(relative_error(5, [](Row z) { return std::sin(z[0]) * std::cos(2 * z[1]); }), 0.15);
  EXPECT_LT(relative_error(3, [](Row z) { return std::tanh(z[0] * z[0] + z[1] - z[2] * z[2]); }),
            0.15);
}

}  // namespace
}  // namespace causant
