#include "numeric/narrow_products.hpp"

#include "numeric/blas.hpp"
#include "support/plain_algebra.hpp"

namespace causant {
namespace {

// Sizes on both sides of every tile's edge.
TEST(NarrowProducts, AgreeWithThePlainLoops) {
  RandomStream random(0, "narrow products");
  for (const std::size_t rows : {1, 8, 37, 70, 531}) {
    for (const std::size_t width : {1, 4, 11}) {
      for (const std::size_t narrow : {1, 2, 3, 4, 5, 9}) {
        const Matrix storage = normal_matrix(rows + 3, width, random);
        const ConstView block = storage.view().row_range(1, rows + 1);
        const Matrix right = normal_matrix(rows, narrow, random);
        Matrix sums = plain_product(transposed(block), right);
        add_cross_product(
            block, matrix_of(rows, narrow, [&](int i, int j) { return -right(i, j); }), sums);
        EXPECT_LT(largest_difference(sums, Matrix(width, narrow, 0.0)), 1e-12);

        const Matrix weights =
            matrix_of(width, narrow, [](int i, int j) { return i % 3 * (j - 2); });
        const Matrix expected = plain_product(block, weights);
        Matrix out = right;
        add_product(block, weights, out);
        const auto total = [&](int i, int j) { return right(i, j) + expected(i, j); };
        EXPECT_LT(largest_difference(out, matrix_of(rows, narrow, total)), 1e-12);
      }
    }
  }
}

TEST(NarrowProducts, ABlocksOwnProductsAreExactlySymmetric) {
  RandomStream random(0, "own products");
  for (const std::size_t width : {1, 14, 260}) {
    const Matrix block = normal_matrix(21, width, random);
    const Matrix products = cross_product(block);
    EXPECT_LT(largest_difference(products, plain_product(transposed(block), block)), 1e-12);
    EXPECT_EQ(largest_difference(products, transposed(products)), 0);
  }
}

}  // namespace
}  // namespace causant
