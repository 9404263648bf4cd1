#include "kernel/tiles.hpp"

#include "base/parallel.hpp"
#include "numeric/blas.hpp"
#include "numeric/vector_math.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/tiles.cpp"
#include <hwy/foreach_target.h>

#include "numeric/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE {

// Adds the tile's row sums and, unless that is null, its column sums. Returns its sum of squares.
double add_margins(ConstView tile, double* row_sums, double* column_sums) {
  Pack squares = splat(0);
  for (std::size_t j = 0; j < tile.columns; ++j) {
    Pack sum = splat(0);
    Pack column_squares = splat(0);
    for (std::size_t i = 0; i < tile.rows; i += kLanes) {
      const Pack cells = load_some(&tile(i, j), tile.rows - i);
      sum = sum + cells;
      column_squares = hn::MulAdd(cells, cells, column_squares);
      store_some(load_some(row_sums + i, tile.rows - i) + cells, row_sums + i, tile.rows - i);
    }
    squares = squares + column_squares;
    if (column_sums) column_sums[j] += total(sum);
  }
  return total(squares);
}

// tile(i, j) += (rows[i] + columns[j]) / 2
void add_half_sums(View tile, const double* rows, const double* columns) {
  for (std::size_t j = 0; j < tile.columns; ++j) {
    const Pack column = splat(columns[j]);
    for (std::size_t i = 0; i < tile.rows; i += kLanes) {
      const Pack sum = load_some(rows + i, tile.rows - i) + column;
      store_some(hn::MulAdd(sum, splat(0.5), load_some(&tile(i, j), tile.rows - i)), &tile(i, j),
                 tile.rows - i);
    }
  }
}

}  // namespace causant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace causant {

namespace {

constexpr std::size_t kSide = 128;

// One place in the upper triangle, and two scratch tiles of its shape.
struct Tile {
  std::size_t row;
  std::size_t column;
  View first;
  View second;

  // A tile off the diagonal stands for its mirror image too.
  double copies() const { return row == column ? 1 : 2; }
  double scratch_product() const {
    const std::size_t size = first.rows * first.columns;
    return dot({first.data, size}, {second.data, size});
  }
};

std::size_t share_count(std::size_t n) { return std::clamp<std::size_t>(n / (2 * kSide), 1, 16); }

// Calls visit(share, tile). A share is every so many strips of tiles, and runs on one thread.
template <class Visit>
void for_each_tile(std::size_t n, const Context& context, const Visit& visit) {
  const std::size_t shares = share_count(n);
  const auto walk = [&](std::size_t share) {
    const std::size_t side = std::min(n, kSide);
    Matrix scratch(side * side, 2);
    for (std::size_t row = share * kSide; row < n; row += shares * kSide) {
      for (std::size_t column = row; column < n; column += kSide) {
        context.check_cancel();
        const std::size_t rows = std::min(kSide, n - row);
        const std::size_t columns = std::min(kSide, n - column);
        visit(share, Tile{row,
                          column,
                          {&scratch(0, 0), rows, columns, rows},
                          {&scratch(0, 1), rows, columns, rows}});
      }
    }
  };
  parallel_for(context, shares, walk, "walking the Gram matrix");
}

// Sums over the tiles what add(tile, sums) adds to `count` sums.
template <class Add>
std::vector<double> sum_over_tiles(std::size_t n, std::size_t count, const Context& context,
                                   const Add& add) {
  std::vector<std::vector<long double>> shares(share_count(n), std::vector<long double>(count));
  for_each_tile(n, context, [&](std::size_t share, const Tile& tile) { add(tile, shares[share]); });
  std::vector<double> sums(count);
  for (std::size_t k = 0; k < count; ++k) {
    long double sum = 0;
    for (const auto& share : shares) sum += share[k];
    sums[k] = static_cast<double>(sum);
  }
  return sums;
}

// The row sums and the sum of squares, of the kernel or of its gaps.
std::pair<Array<double>, long double> margins_of(const Gram& gram, bool of_gaps,
                                                 const Context& context) {
  const std::size_t n = gram.size();
  Matrix sums(n, share_count(n), 0.0);
  std::vector<long double> squares(sums.columns());
  for_each_tile(n, context, [&](std::size_t share, const Tile& tile) {
    if (of_gaps) {
      gram.fill_gaps(tile.row, tile.column, tile.first);
    } else {
      gram.fill(tile.row, gram, tile.column, tile.first);
    }
    double* mirrored = tile.row == tile.column ? nullptr : &sums(tile.column, share);
    squares[share] +=
        tile.copies() * CAUSANT_DISPATCH(add_margins)(tile.first, &sums(tile.row, share), mirrored);
  });
  std::pair<Array<double>, long double> total(Array<double>(n, 0.0), 0);
  for (std::size_t share = 0; share < sums.columns(); ++share) {
    add_scaled(sums.column(share), 1, total.first);
    total.second += squares[share];
  }
  return total;
}

}  // namespace

TileSummary summarise_tiles(const Gram& gram, const Context& context) {
  const std::size_t n = gram.size();
  auto [row_sums, norm] = margins_of(gram, true, context);
  const double mean = sum(row_sums) / n;
  norm += mean * mean - 2 * dot(row_sums, row_sums) / n;
  shift_and_scale(row_sums, -mean / 2, -2.0 / n);
  return {std::move(row_sums), static_cast<double>(norm)};
}

void fill_centred(const Gram& gram, std::span<const double> diagonal, std::size_t row,
                  std::size_t column, View tile) {
  gram.fill_gaps(row, column, tile);
  CAUSANT_DISPATCH(add_half_sums)(tile, &diagonal[row], &diagonal[column]);
}

std::vector<double> weighted_sums(const TileFill& weights, bool are_centred, const Gram& y,
                                  std::span<const Pairing> pairings, const Context& context) {
  std::vector<Gram> permuted(pairings.size());
  for (std::size_t k = 0; k < pairings.size(); ++k) permuted[k] = y.take_rows(pairings[k]);
  return sum_over_tiles(y.size(), pairings.size(), context, [&](const Tile& tile, auto& sums) {
    weights(tile.row, tile.column, tile.first, tile.second);
    for (std::size_t k = 0; k < pairings.size(); ++k) {
      const Gram& other = pairings[k].empty() ? y : permuted[k];
      if (are_centred) {
        other.fill_gaps(tile.row, tile.column, tile.second);
      } else {
        other.fill(tile.row, other, tile.column, tile.second);
      }
      sums[k] += tile.copies() * tile.scratch_product();
    }
  });
}

std::vector<double> tiled_inner_products(const Gram& x, std::span<const double> x_diagonal,
                                         const Gram& y, std::span<const Pairing> pairings,
                                         const Context& context) {
  // Centring is a projection, so one side is enough.
  const auto centred = [&](std::size_t row, std::size_t column, View tile, View /*scratch*/) {
    fill_centred(x, x_diagonal, row, column, tile);
  };
  return weighted_sums(centred, true, y, pairings, context);
}

Array<double> row_sums(const Gram& gram, const Context& context) {
  return margins_of(gram, false, context).first;
}

std::vector<double> tiled_inner_products(const Gram& x, ConstView y,
                                         std::span<const Pairing> pairings,
                                         const Context& context) {
  // Column c of the stack is column c % rank of y under pairing c / rank.
  const std::size_t stacked = pairings.size() * y.columns;
  const std::size_t at_once = std::min<std::size_t>(y.rows, 64);
  std::vector<double> products(pairings.size());
  for (std::size_t first = 0; first < stacked; first += at_once) {
    Matrix stack(y.rows, std::min(at_once, stacked - first));
    for (std::size_t c = 0; c < stack.columns(); ++c) {
      const Pairing pairing = pairings[(first + c) / y.columns];
      const std::span<const double> source = y.column((first + c) % y.columns);
      for (std::size_t row = 0; row < y.rows; ++row) stack(row, c) = source[partner(pairing, row)];
    }
    const auto forms =
        sum_over_tiles(y.rows, stack.columns(), context, [&](const Tile& tile, auto& sums) {
          x.fill_gaps(tile.row, tile.column, tile.first);
          const View images{tile.second.data, tile.first.rows, stack.columns(), tile.first.rows};
          multiply(tile.first, Op::plain,
                   stack.view().row_range(tile.column, tile.column + tile.first.columns), Op::plain,
                   images);
          for (std::size_t c = 0; c < stack.columns(); ++c) {
            sums[c] += tile.copies() *
                       dot(images.column(c), stack.column(c).subspan(tile.row, images.rows));
          }
        });
    for (std::size_t c = 0; c < forms.size(); ++c) products[(first + c) / y.columns] += forms[c];
  }
  return products;
}

}  // namespace causant
#endif
