#include "component/kernel_axes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "kernel/factor.hpp"
#include "numeric/blas.hpp"
#include "numeric/leading_eigen.hpp"
#include "numeric/narrow_products.hpp"
#include "numeric/vector_math.hpp"

namespace causant::component {
namespace {

// Products with the matrix of Gram::fill_gaps, from the tiles on and below its diagonal. As many of
// them as memory allows are kept between products, which changes no bit.
class GapProducts {
 public:
  GapProducts(const Gram& gram, const Context& context)
      : gram_(gram), context_(context), strips_(block_count(gram.size(), kSide)) {
    const double room = context.memory_budget() / 2 / (8.0 * kSide * kSide);
    kept_ = static_cast<std::size_t>(std::min<double>(room, strips_ * (strips_ + 1) / 2));
    store_ = Matrix(kSide, kSide * kept_);
  }

  Matrix times(ConstView block) {
    constexpr std::size_t kShares = 8;
    std::vector<Matrix> sums(std::min(kShares, strips_));
    parallel_for(context_, sums.size(), [&](std::size_t share) {
      sums[share] = Matrix(block.rows, block.columns, 0.0);
      Matrix scratch(kSide, kSide);
      for (std::size_t strip = share; strip < strips_; strip += kShares) {
        context_.check_cancel();
        for (std::size_t k = 0; k <= strip; ++k) add_tile(strip, k, block, sums[share], scratch);
      }
    });
    is_stored_ = true;
    for (std::size_t k = 1; k < sums.size(); ++k) add_scaled(sums[k].cells(), 1, sums[0].cells());
    return std::move(sums[0]);
  }

 private:
  static constexpr std::size_t kSide = 192;

  void add_tile(std::size_t down, std::size_t across, ConstView block, View sums, View scratch) {
    const std::size_t top = down * kSide;
    const std::size_t left = across * kSide;
    const std::size_t bottom = std::min(block.rows, top + kSide);
    const std::size_t right = std::min(block.rows, left + kSide);
    const std::size_t index = down * (down + 1) / 2 + across;
    double* const cells = index < kept_ ? &store_(0, index * kSide) : scratch.data;
    const View tile{cells, bottom - top, right - left, kSide};
    if (index >= kept_ || !is_stored_) {
      gram_.fill_gaps(top, left, tile);
      // A kernel's rounding need not be symmetric, and the iteration could not converge.
      for (std::size_t j = 0; top == left && j < tile.columns; ++j) {
        for (std::size_t i = 0; i < j; ++i) tile(i, j) = tile(j, i);
      }
    }
    add_product(tile, block.row_range(left, right), sums.row_range(top, bottom));
    if (top != left)
      add_cross_product(tile, block.row_range(top, bottom), sums.row_range(left, right));
  }

  const Gram& gram_;
  const Context& context_;
  std::size_t strips_;
  std::size_t kept_;
  Matrix store_;
  bool is_stored_ = false;
};

// Each column's pivot is the row with the most left of its diagonal entry.
Array<Row> pivots_of(const Gram& gram, ConstView factor) {
  Array<double> left(factor.rows);
  for (std::size_t row = 0; row < left.size(); ++row) left[row] = gram.peak(row);
  Array<Row> pivots;
  for (std::size_t j = 0; j < factor.columns; ++j) {
    pivots.push_back(std::ranges::max_element(left) - left.begin());
    add_squares(factor.column(j), -1, left);
    left[pivots.back()] = 0;
  }
  return pivots;
}

KernelAxes axes_of_factor(const Gram& gram, ConstView factor, std::size_t count,
                          const Context& context) {
  const Moments moments = Moments::of(factor, context);
  Eigensystem system = principal_axes(moments.products, count, context);
  Matrix scores = product(factor, system.vectors);
  centre_columns(scores);
  orient(scores, system.vectors);
  return {expansion_of(gram, factor, system.vectors), std::move(system.values),
          trace(moments.products), "factor"};
}

KernelAxes axes_of_tiles(const Gram& gram, std::size_t count, const Context& context) {
  const std::size_t n = gram.size();
  GapProducts gaps(gram, context);
  Matrix means = gaps.times(Matrix(n, 1, 1.0 / n));
  const double total = -sum(means.cells());
  const auto times = [&](ConstView block, View image) {
    Matrix centred(block);
    centre_columns(centred);
    copy(gaps.times(centred), image);
    centre_columns(image);
  };
  Eigensystem system = without_null_space(leading_eigensystem(n, count, times, context));
  double peak = 0;
  for (std::size_t row = 0; row < n; ++row) {
    // This makes them the kernel's own means, but for a constant that centred weights cancel.
    means(row, 0) += gram.peak(row) / 2;
    peak = std::max(peak, gram.peak(row));
  }
  std::erase_if(system.values, [&](double value) { return value <= 1e-14 * n * peak; });
  system.vectors.resize_columns(system.values.size());
  centre_columns(system.vectors);
  Expansion expansion{Array<Row>(n), std::move(system.vectors), {}};
  std::iota(expansion.rows.begin(), expansion.rows.end(), 0);
  for (std::size_t j = 0; j < system.values.size(); ++j) {
    shift_and_scale(expansion.weights.column(j), 0, 1 / std::sqrt(system.values[j]));
    expansion.offsets.push_back(dot(expansion.weights.column(j), means.cells()));
  }
  return {std::move(expansion), std::move(system.values), total, "tiles"};
}

}  // namespace

Matrix exact_factor(const Gram& gram, const Context& context) {
  const double room = std::max(1.0, context.memory_budget() / 16 / gram.size());
  const auto most = static_cast<std::size_t>(std::min<double>(room, gram.size()));
  if (std::optional<Matrix> factor = cholesky_factor(gram, most, context))
    return *std::move(factor);
  fail(Status::memory_limit, "the exact kernel's factor needs between ", 16 * most * gram.size(),
       " and ", 16 * gram.size() * gram.size(),
       " bytes; raise memory_limit, use fewer rows, or set 'features' where the method has it");
}

// The factor is K(·, P) L⁻ᵀ, where L holds its rows at the pivots P.
Expansion expansion_of(const Gram& gram, ConstView factor, ConstView weights) {
  Expansion expansion{pivots_of(gram, factor), {}, std::vector<double>(weights.columns)};
  Matrix solved = transposed(weights);
  divide_by_lower(solved, gather_rows(factor, expansion.rows), Op::plain);
  expansion.weights = transposed(solved);
  std::vector<double> means(factor.columns);
  for (std::size_t j = 0; j < means.size(); ++j) means[j] = sum(factor.column(j)) / factor.rows;
  multiply_vector(weights, Op::transposed, means, expansion.offsets);
  return expansion;
}

KernelAxes kernel_principal_axes(const Gram& gram, std::size_t count, const Context& context) {
  // Up to this rank, trying the factor costs little beside the tiles.
  const std::size_t rank = std::min<std::size_t>(gram.size() / 64, 1000);
  if (rank > count && 8.0 * rank * gram.size() <= context.memory_budget() / 2) {
    if (const std::optional<Matrix> factor = cholesky_factor(gram, rank, context))
      return axes_of_factor(gram, *factor, count, context);
  }
  return axes_of_tiles(gram, count, context);
}

}  // namespace causant::component
