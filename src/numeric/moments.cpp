#include "numeric/moments.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "numeric/blas.hpp"
#include "numeric/lapack.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

// Centres the block in place.
Moments moments_of_block(View block) {
  Moments moments{static_cast<double>(block.rows), std::vector<double>(block.columns), {}};
  for (std::size_t j = 0; j < block.columns; ++j) {
    moments.means[j] = sum(block.column(j)) / block.rows;
    shift_and_scale(block.column(j), -moments.means[j], 1);
  }
  moments.products = cross_product(block);
  return moments;
}

}  // namespace

Moments Moments::of(std::size_t rows, std::size_t width, const Fill& fill, const Context& context) {
  constexpr std::size_t kBlockRows = 520;  // Not a power of two, which would crowd cache sets.
  constexpr std::size_t kShareRows = 4 * kBlockRows;
  Moments total{0, std::vector<double>(width), Matrix(width, width, 0.0)};
  // Shares are merged in order; how many are held at once does not change the sum.
  const std::size_t shares = block_count(rows, kShareRows);
  const double share_bytes = 8.0 * width * (2 * width + kBlockRows);
  const auto at_once = static_cast<std::size_t>(
      std::clamp(context.memory_budget() / 4 / share_bytes, 1.0, 16.0 * context.threads()));
  for (std::size_t first = 0; first < shares; first += at_once) {
    std::vector<Moments> parts(std::min(at_once, shares - first));
    parallel_for(context, parts.size(), [&](std::size_t part) {
      const std::size_t start = (first + part) * kShareRows;
      const std::size_t end = std::min(rows, start + kShareRows);
      Matrix storage(std::min(kBlockRows, end - start), width);
      for (std::size_t begin = start; begin < end; begin += kBlockRows) {
        context.check_cancel();
        const View block = storage.view().row_range(0, std::min(kBlockRows, end - begin));
        fill(begin, block);
        parts[part].merge(moments_of_block(block));
      }
    });
    for (const Moments& part : parts) total.merge(part);
  }
  return total;
}

Moments Moments::of(ConstView features, const Context& context) {
  const auto fill = [&](std::size_t begin, View block) {
    copy(features.row_range(begin, begin + block.rows), block);
  };
  return of(features.rows, features.columns, fill, context);
}

void Moments::merge(const Moments& other) {
  if (other.count == 0) return;
  if (count == 0) {
    *this = other;
    return;
  }
  const double share = other.count / (count + other.count);
  const double root_weight = std::sqrt(count * share);
  std::vector<double> gap(means.size());
  for (std::size_t j = 0; j < gap.size(); ++j) {
    gap[j] = (other.means[j] - means[j]) * root_weight;
    means[j] += (other.means[j] - means[j]) * share;
  }
  add_scaled(other.products.cells(), 1, products.cells());
  for (std::size_t j = 0; j < gap.size(); ++j) add_scaled(gap, gap[j], products.column(j));
  count += other.count;
}

Matrix Moments::correlations() const {
  const std::size_t width = means.size();
  std::vector<double> scales(width);
  for (std::size_t j = 0; j < width; ++j) {
    scales[j] = products(j, j) > 0 ? 1 / std::sqrt(products(j, j)) : 0;
  }
  Matrix result(width, width);
  for (std::size_t j = 0; j < width; ++j) {
    for (std::size_t i = 0; i < width; ++i) {
      result(i, j) = std::clamp(products(i, j) * (scales[i] * scales[j]), -1.0, 1.0);
    }
  }
  return result;
}

Matrix whitening(ConstView products, std::size_t most, double tolerance) {
  Eigensystem system = symmetric_eigensystem(Matrix(products));
  std::size_t kept = 0;
  for (; kept < std::min(most, system.values.size()); ++kept) {
    const double variance = system.values[kept];
    if (variance <= 0 || variance <= tolerance * system.values.front()) break;
    shift_and_scale(system.vectors.column(kept), 0, 1 / std::sqrt(variance));
  }
  system.vectors.resize_columns(kept);
  return std::move(system.vectors);
}

std::vector<double> canonical_correlations(ConstView whitened_cross) {
  const bool is_tall = whitened_cross.rows >= whitened_cross.columns;
  std::vector<double> values = symmetric_eigenvalues(
      is_tall ? cross_product(whitened_cross) : cross_product(transposed(whitened_cross)));
  for (double& value : values) value = std::sqrt(std::clamp(value, 0.0, 1.0));
  return values;
}

}  // namespace causant
