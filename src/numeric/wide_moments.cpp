#include "numeric/wide_moments.hpp"

#include <cblas.h>

#include <cmath>

#include "base/parallel.hpp"
#include "numeric/blas_guard.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

constexpr std::size_t kBlockRows = 1040;  // Not a power of two, which would crowd cache sets.

// One block's centred products, on and below the diagonal. It is reused from block to block.
template <class Real>
struct Block {
  static constexpr bool kIsSingle = std::is_same_v<Real, float>;
  static double bytes(double width) {
    return width * (kBlockRows * (kIsSingle ? 12 : 8) + width * sizeof(Real));
  }

  Block(std::size_t most_rows, std::size_t width)
      : features(most_rows, width),
        rounded(kIsSingle ? most_rows * width : 0),
        products(width * width),
        means(width),
        units(width, 1.0) {}

  void measure(const Moments::Fill& fill, std::size_t begin, std::size_t count) {
    rows = count;
    const View view = features.view().row_range(0, rows);
    fill(begin, view);
    for (std::size_t j = 0; j < view.columns; ++j) {
      const std::span<double> column = view.column(j);
      means[j] = sum(column) / rows;
      shift_and_scale(column, -means[j], 1);
      if constexpr (kIsSingle) {
        // A float has too few exponents for features of any size.
        const double scale = exact_scale_for(largest_magnitude(column));
        units[j] = 1 / scale;
        std::ranges::transform(column, &rounded[j * rows],
                               [=](double value) { return static_cast<float>(value * scale); });
      }
    }
    const BlasCall call;
    if constexpr (kIsSingle) {
      cblas_ssyrk(CblasColMajor, CblasLower, CblasTrans, view.columns, rows, 1, rounded.data(),
                  rows, 0, products.data(), view.columns);
    } else {
      cblas_dsyrk(CblasColMajor, CblasLower, CblasTrans, view.columns, rows, 1, view.data,
                  view.stride, 0, products.data(), view.columns);
    }
  }

  // The means of the total move, and `means` becomes the weighted gap of Moments::merge().
  void join_means(Moments& total) {
    const double share = rows / (total.count + rows);
    for (std::size_t j = 0; j < means.size(); ++j) {
      const double gap = means[j] - total.means[j];
      total.means[j] += gap * share;
      means[j] = gap * std::sqrt(total.count * share);
    }
    total.count += rows;
  }

  void add_column(std::size_t j, std::span<double> sums) const {
    const Real* own = &products[j * sums.size()];
    const double unit = units[j];
    const double gap = means[j];
    for (std::size_t i = j; i < sums.size(); ++i)
      sums[i] += own[i] * unit * units[i] + gap * means[i];
  }

  Matrix features;
  Array<float> rounded;
  Array<Real> products;
  std::vector<double> means;
  std::vector<double> units;
  std::size_t rows = 0;
};

// Blocks are added in order; how many are held at once does not change the sum.
template <class Real>
Moments gather(std::size_t rows, std::size_t width, const Moments::Fill& fill,
               const Context& context) {
  constexpr double kWorkingBytes = 300e6;
  const double total_bytes = 8.0 * width * width;
  const double block_bytes = Block<Real>::bytes(width);
  context.require_memory(total_bytes + block_bytes, "the moments of the features",
                         "ask for fewer features");
  const std::size_t count = block_count(rows, kBlockRows);
  const double room = std::min(kWorkingBytes, context.memory_budget() - total_bytes);
  const auto at_once = static_cast<std::size_t>(
      std::clamp(room / block_bytes, 1.0, static_cast<double>(context.threads())));
  std::vector<Block<Real>> blocks;
  while (blocks.size() < std::min(at_once, count))
    blocks.emplace_back(std::min(kBlockRows, rows), width);
  Moments total{0, std::vector<double>(width), Matrix(width, width, 0.0)};
  for (std::size_t first = 0; first < count; first += at_once) {
    context.report("moments", static_cast<double>(first) / count);
    const auto held = std::span(blocks).first(std::min(at_once, count - first));
    parallel_for(context, held.size(), [&](std::size_t k) {
      const std::size_t begin = (first + k) * kBlockRows;
      held[k].measure(fill, begin, std::min(kBlockRows, rows - begin));
    });
    for (Block<Real>& block : held) block.join_means(total);
    parallel_blocks(context, width, 128, [&](std::size_t begin, std::size_t end) {
      for (std::size_t j = begin; j < end; ++j) {
        for (const Block<Real>& block : held) block.add_column(j, total.products.column(j));
      }
    });
  }
  for (std::size_t j = 0; j < width; ++j) {
    for (std::size_t i = 0; i < j; ++i) total.products(i, j) = total.products(j, i);
  }
  return total;
}

}  // namespace

Moments wide_moments(std::size_t rows, std::size_t width, const Moments::Fill& fill,
                     Precision precision, const Context& context) {
  constexpr std::size_t kFewFeatures = 256;
  if (precision == Precision::single && width > 0) return gather<float>(rows, width, fill, context);
  if (width <= kFewFeatures) return Moments::of(rows, width, fill, context);
  return gather<double>(rows, width, fill, context);
}

}  // namespace causant
