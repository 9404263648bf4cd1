#include "kernel/bandwidth.hpp"
#include "kernel/centred_gram.hpp"
#include "kernel/factor.hpp"
#include "support/measures.hpp"

namespace causant {
namespace {

TEST(Bandwidth, IsTheExactMedianDistance) {
  RandomStream random(1, "bandwidth");
  for (const std::size_t n : {62, 63, 64, 500}) {
    for (const Variables& columns : assorted_variables(n, random)) {
      if (table_of(columns).is_constant()) continue;
      const Points points(table_of(columns), Reading::values);
      EXPECT_NEAR(std::ldexp(median_distance(points, Context()).value, points.exponent) /
                      plain_bandwidth(plain_distances(columns)),
                  1, 1e-12);
    }
  }
}

TEST(Bandwidth, OfEvenlySpacedNumbers) {
  // Of 0 to n - 1, n - d pairs lie d apart.
  constexpr std::int64_t kRows = 300001;
  std::int64_t median = 0;
  for (std::int64_t pairs = 0; 4 * pairs < kRows * (kRows - 1);) pairs += kRows - ++median;
  EXPECT_EQ(median_gap(values_of(kRows, [](std::size_t i) { return i; }), Context()).value, median);
}

TEST(Factor, ReproducesTheGramMatrixOrGivesUp) {
  RandomStream random(2, "factor");
  const Values x = normals(300, random);
  const Gram gram(Matrix(Array<double>(x.begin(), x.end())), Profile::gaussian, 1);
  const Matrix factor = cholesky_factor(gram, 64, Context()).value_or(Matrix(300, 0));
  EXPECT_LT(
      largest_difference(plain_product(factor, transposed(factor)), plain_gram({x}, "gaussian", 1)),
      1e-9);
  EXPECT_FALSE(cholesky_factor(gram, 5, Context()));
}

TEST(CentredGram, EveryEngineKnowsItsDiagonalAndNorm) {
  RandomStream random(3, "engines");
  for (const Variables& columns : assorted_variables(301, random)) {
    const Points points(table_of(columns), Reading::values);
    const CentredGram gram(points, Profile::gaussian, std::ldexp(0.7, -points.exponent), false,
                           Detail::spectrum, Context());
    SCOPED_TRACE(gram.engine());
    const Matrix plain = plain_centred(plain_gram(columns, "gaussian", 0.7));
    EXPECT_NEAR(gram.squared_norm() / plain_inner_product(plain, plain), 1, 1e-9);
    for (std::size_t i = 0; i < 301; ++i) ASSERT_NEAR(gram.diagonal()[i], plain(i, i), 1e-9);
  }
}

TEST(CentredGram, FastEnginesAgreeWithTilesOnManyRows) {
  RandomStream random(4, "engines");
  const Values x = cauchys(21000, random);
  const Values y = normals(21000, random);
  EXPECT_NEAR(measured("hsic", {x}, {y}) / measured("hsic", {x}, {y}, "engine=tiles"), 1, 1e-8);
  // A repeated column scales every distance alike, and is no longer a scalar.
  EXPECT_NEAR(measured("dcor", {x}, {y}) / measured("dcor", {x, x}, {y, y}), 1, 1e-8);
}

TEST(CentredGram, TilesGiveTheSameBitsOnAnyNumberOfThreads) {
  RandomStream random(5, "engines");
  const std::vector<Variables> variables = assorted_variables(1100, random);
  for (const Variables& y : {variables[0], variables[6]}) {
    EXPECT_EQ(to_json(tested("hsic", variables[6], y, "permutations=40 threads=16")),
              to_json(tested("hsic", variables[6], y, "permutations=40")));
  }
}

}  // namespace
}  // namespace causant
