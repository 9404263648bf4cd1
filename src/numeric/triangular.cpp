#include "numeric/triangular.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"

namespace causant {
namespace {

bool invert_small_factor(View a) {
  const std::size_t n = a.rows;
  for (std::size_t j = 0; j < n; ++j) {
    if (!(a(j, j) > 0)) return false;
    const double inverse_root = 1 / std::sqrt(a(j, j));
    for (std::size_t i = j + 1; i < n; ++i) a(i, j) *= inverse_root;
    a(j, j) = inverse_root;
    for (std::size_t k = j + 1; k < n; ++k) {
      const double weight = a(k, j);
      for (std::size_t i = k; i < n; ++i) a(i, k) -= weight * a(i, j);
      a(j, k) = 0;
    }
    // The same elimination, applied to the identity, in the columns that L no longer needs.
    for (std::size_t k = 0; k < j; ++k) {
      const double weight = a(j, k) *= inverse_root;
      for (std::size_t i = j + 1; i < n; ++i) a(i, k) -= weight * a(i, j);
    }
    for (std::size_t i = j + 1; i < n; ++i) a(i, j) *= -inverse_root;
  }
  return true;
}

}  // namespace

void multiply_in_tiles(ConstView a, Op on_a, ConstView b, Op on_b, View c, const Context& context,
                       double scale, double keep) {
  constexpr std::size_t kTile = 256;
  if (c.rows <= kTile && c.columns <= kTile) return multiply(a, on_a, b, on_b, c, scale, keep);
  const std::size_t down = block_count(c.rows, kTile);
  parallel_for(context, down * block_count(c.columns, kTile), [&](std::size_t tile) {
    const std::size_t top = tile % down * kTile;
    const std::size_t left = tile / down * kTile;
    const std::size_t bottom = std::min(c.rows, top + kTile);
    const std::size_t right = std::min(c.columns, left + kTile);
    multiply(on_a == Op::plain ? a.row_range(top, bottom) : a.column_range(top, bottom), on_a,
             on_b == Op::plain ? b.column_range(left, right) : b.row_range(left, right), on_b,
             c.row_range(top, bottom).column_range(left, right), scale, keep);
  });
}

// By halves, so that nearly all the work is matrix products. The depth is logarithmic.
bool invert_cholesky_factor(View symmetric, const Context& context) {
  constexpr std::size_t kSmall = 12;
  const std::size_t n = symmetric.rows;
  if (n <= kSmall) return invert_small_factor(symmetric);
  const std::size_t half = (n + 8) / 16 * 8;
  const View first = symmetric.row_range(0, half).column_range(0, half);
  const View above = symmetric.row_range(0, half).column_range(half, n);
  const View below = symmetric.row_range(half, n).column_range(0, half);
  const View second = symmetric.row_range(half, n).column_range(half, n);
  if (!invert_cholesky_factor(first, context)) return false;
  // `above` is free to hold the transpose of L's lower block.
  multiply_in_tiles(first, Op::plain, below, Op::transposed, above, context);
  multiply_in_tiles(above, Op::transposed, above, Op::plain, second, context, -1, 1);
  if (!invert_cholesky_factor(second, context)) return false;
  Matrix partial(n - half, half);
  multiply_in_tiles(above, Op::transposed, first, Op::plain, partial, context);
  multiply_in_tiles(second, Op::plain, partial, Op::plain, below, context, -1);
  for (std::size_t j = 0; j < above.columns; ++j) std::ranges::fill(above.column(j), 0.0);
  return true;
}

}  // namespace causant
