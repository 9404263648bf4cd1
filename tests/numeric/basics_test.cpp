// Ranks, vector math, moments and tails, against plain loops and known values.
#include <algorithm>

#include "numeric/moments.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"
#include "numeric/weighted_chi_square.hpp"
#include "support/plain_algebra.hpp"

namespace causant {
namespace {

TEST(Ranks, SortIsStableEvenForNumbersOneBitApart) {
  RandomStream random(1, "ranks");
  const Values values = values_of(5000, [&](std::size_t i) {
    return i % 3 ? 1 + random.below(50) * 0x1p-52 : random.normal() * 1e300;
  });
  Array<Row> expected(values.size());
  std::iota(expected.begin(), expected.end(), 0);
  std::ranges::stable_sort(expected, {}, [&](Row row) { return values[row]; });
  EXPECT_EQ(sort_column(values).order, expected);
}

TEST(Ranks, TiesShareTheirMeanRank) {
  EXPECT_EQ(mid_ranks(Values{5, 0.0, -0.0, 7, 5, 5}), (Array<double>{4, 1.5, 1.5, 6, 4, 4}));
}

TEST(VectorMath, AgreesWithTheStandardLibrary) {
  const Values x = values_of(1003, [](std::size_t i) { return -0.29 * i; });
  Values exponentials = x;
  exp_of_negatives(exponentials);
  Values cosines = x;
  cosines_of_half_turns(cosines, 0, 2);
  for (std::size_t i = 0; i < x.size(); ++i) {
    EXPECT_NEAR(exponentials[i] / std::exp(x[i]), 1, 1e-14);
    EXPECT_NEAR(cosines[i], 2 * std::cos(std::numbers::pi * std::fmod(x[i], 2)), 1e-14);
  }
}

TEST(Moments, MergedBlocksEqualTwoPassesFarFromZero) {
  RandomStream random(2, "moments");
  Matrix features = normal_matrix(5000, 3, random);
  shift_and_scale(features.column(1), 1e6, 1);
  const Moments moments = Moments::of(features, Context());
  centre_columns(features);
  EXPECT_LT(largest_difference(moments.products, plain_product(transposed(features), features)),
            1e-6);
}

TEST(WeightedChiSquare, RelativeErrorStaysSmallFarIntoTheTail) {
  // Each χ²(2) is exponential, so the sum's tail is Σ_k exp(-x / 2w_k) Π_j w_k / (w_k - w_j).
  const Values weights = {1, 0.4, 0.1};
  for (const double x : {0.5, 3.0, 10.0, 30.0, 300.0}) {
    double exact = 0;
    for (const double own : weights) {
      double term = std::exp(-x / (2 * own));
      for (const double other : weights) term *= other == own ? 1 : own / (own - other);
      exact += term;
    }
    EXPECT_NEAR(weighted_chi_square_tail(x, weights, Values(3, 2)).p / exact, 1, 0.1) << x;
  }
}

TEST(RandomStreams, ShufflesAreUniformAndKeyed) {
  Values counts(9);
  for (int replicate = 0; replicate < 9000; ++replicate) {
    RandomStream random(0, "shuffle", replicate);
    const Array<Row> rows = shuffled_rows(3, random);
    for (std::size_t k = 0; k < 3; ++k) ++counts[3 * k + rows[k]];
  }
  for (const double count : counts) EXPECT_NEAR(count, 3000, 180);  // Four standard errors.
  EXPECT_NE(RandomStream(0, "a").bits(), RandomStream(0, "b").bits());
  EXPECT_NE(RandomStream(0, "a").bits(), RandomStream(1, "a").bits());
}

}  // namespace
}  // namespace causant
