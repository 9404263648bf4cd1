#include "component/kernel_axes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "kernel/factor.hpp"
#include "numeric/blas.hpp"
#include "numeric/leading_eigen.hpp"
#include "numeric/mirrored_product.hpp"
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
    kept_ = std::min(static_cast<std::size_t>(room), strips_ * (strips_ + 1) / 2);
    store_ = Matrix(kSide, kSide * kept_);
  }

  Matrix times(ConstView block) {
    constexpr std::size_t kShares = 8;
    Matrix vectors(block_count(block.columns, kMirroredGroup) * kMirroredGroup, block.rows, 0.0);
    copy(transposed(block), vectors);
    std::vector<Matrix> sums(std::min(kShares, strips_));
    parallel_for(context_, sums.size(), [&](std::size_t share) {
      sums[share] = Matrix(vectors.rows(), vectors.columns(), 0.0);
      Matrix scratch(kSide, kSide);
      for (std::size_t down = share; down < strips_; down += kShares) {
        for (std::size_t across = 0; across <= down; ++across) {
          context_.check_cancel();
          add_mirrored_product(tile(down, across, scratch), down * kSide, across * kSide, vectors,
                               sums[share]);
        }
      }
    });
    is_stored_ = true;
    for (std::size_t k = 1; k < sums.size(); ++k) add_scaled(sums[k].cells(), 1, sums[0].cells());
    return transposed(sums[0].view().row_range(0, block.columns));
  }

 private:
  static constexpr std::size_t kSide = 120;  // Its rows of the vectors and sums stay in the cache.

  // With its mirror image, it makes up that part of the matrix.
  ConstView tile(std::size_t down, std::size_t across, View scratch) {
    const std::size_t index = down * (down + 1) / 2 + across;
    const View cells{index < kept_ ? &store_(0, index * kSide) : scratch.data,
                     std::min(kSide, gram_.size() - down * kSide),
                     std::min(kSide, gram_.size() - across * kSide), kSide};
    if (index < kept_ && is_stored_) return cells;
    gram_.fill_gaps(down * kSide, across * kSide, cells);
    // The diagonal of the gaps is 0.
    for (std::size_t j = 0; down == across && j < cells.columns; ++j)
      std::fill_n(&cells(0, j), j + 1, 0.0);
    return cells;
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

KernelAxes axes_of_tiles(const Gram& gram, ConstView guess, std::size_t count,
                         const Context& context) {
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
  double peak = 0;
  for (std::size_t row = 0; row < n; ++row) {
    // This makes them the kernel's own means, but for a constant that centred weights cancel.
    means(row, 0) += gram.peak(row) / 2;
    peak = std::max(peak, gram.peak(row));
  }
  // Components grow as the root of the peak, and this keeps their error from growing with it.
  const EigenHints hints{1e-8 / std::sqrt(std::max(peak, 1.0)), guess};
  Eigensystem system = without_null_space(leading_eigensystem(n, count, times, context, hints));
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
  if (rank <= count || 8.0 * rank * gram.size() > context.memory_budget() / 2)
    return axes_of_tiles(gram, {}, count, context);
  PartialFactor factor = partial_cholesky(gram, rank, context);
  if (factor.trace_left == 0) return axes_of_factor(gram, factor.columns, count, context);
  centre_columns(factor.columns);
  const Matrix products = Moments::of(factor.columns, context).products;
  factor.columns =
      product(factor.columns, principal_axes(products, 2 * count + 8, context).vectors);
  return axes_of_tiles(gram, factor.columns, count, context);
}

}  // namespace causant::component
