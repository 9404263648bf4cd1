#include "numeric/wide_moments.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "base/random.hpp"

namespace causant {
namespace {

// The largest error in a product, over the root of its two features' sums of squares.
double worst_error(std::size_t rows, Precision precision) {
  constexpr std::size_t kWidth = 300;
  RandomStream random(0, "wide moments");
  Matrix features(rows, kWidth);
  for (std::size_t j = 0; j < kWidth; ++j) {
    // Sizes beyond a float's, with a mean that drifts from block to block.
    const double size = std::pow(10.0, static_cast<double>(j) / 2 - 75);
    for (std::size_t i = 0; i < rows; ++i)
      features(i, j) = size * (100 + i / 1000.0 + std::cos(9 * random.normal()));
  }
  const auto fill = [&](std::size_t begin, View block) {
    copy(features.view().row_range(begin, begin + block.rows), block);
  };
  const Context context;
  const Matrix plain = Moments::of(features, context).products;
  const Matrix wide = wide_moments(rows, kWidth, fill, precision, context).products;
  double worst = 0;
  for (std::size_t j = 0; j < kWidth; ++j) {
    for (std::size_t i = 0; i < kWidth; ++i) {
      const double size = std::sqrt(plain(i, i)) * std::sqrt(plain(j, j));
      worst = std::max(worst, std::abs(wide(i, j) - plain(i, j)) / size);
    }
  }
  return worst;
}

TEST(WideMoments, AreThePlainOnesToTheStatedRounding) {
  for (const std::size_t rows : {1000, 3500}) {
    EXPECT_LT(worst_error(rows, Precision::full), 1e-12);
    EXPECT_LT(worst_error(rows, Precision::single), kSingleRounding);
  }
}

}  // namespace
}  // namespace causant
