#include "numeric/triangular.hpp"

#include "support/plain_algebra.hpp"

namespace causant {
namespace {

TEST(Triangular, TheInverseFactorWhitens) {
  RandomStream random(0, "inverse factor");
  for (const std::size_t n : {0, 1, 12, 13, 50, 600}) {
    const Matrix symmetric = cross_product(normal_matrix(2 * n, n, random));
    Matrix inverse = matrix_of(n, n, [&](int i, int j) { return i >= j ? symmetric(i, j) : 0; });
    ASSERT_TRUE(invert_cholesky_factor(inverse, Context()));
    const Matrix whitened = product(product(inverse, symmetric), transposed(inverse));
    EXPECT_LT(largest_difference(whitened, identity_matrix(n)), 1e-12);
    const Matrix lower = matrix_of(n, n, [&](int i, int j) { return i >= j ? inverse(i, j) : 0; });
    EXPECT_EQ(largest_difference(inverse, lower), 0);
  }
}

TEST(Triangular, AnIndefiniteMatrixHasNoFactor) {
  Matrix matrix = identity_matrix(30);
  matrix(29, 3) = 2;
  EXPECT_FALSE(invert_cholesky_factor(matrix, Context()));
}

TEST(Triangular, TilesCoverEveryTransposition) {
  RandomStream random(0, "tiles");
  const Matrix a = normal_matrix(300, 5, random);
  const Matrix b = normal_matrix(5, 270, random);
  const Context context(Options::from_text("threads=2"));
  Matrix c(300, 270);
  multiply_in_tiles(a, Op::plain, b, Op::plain, c, context, 2);
  multiply_in_tiles(transposed(a), Op::transposed, transposed(b), Op::transposed, c, context, -1,
                    1);
  EXPECT_LT(largest_difference(c, plain_product(a, b)), 1e-12);
}

}  // namespace
}  // namespace causant
