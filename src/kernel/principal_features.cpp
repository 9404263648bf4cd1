#include "kernel/principal_features.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "numeric/blas.hpp"
#include "numeric/moments.hpp"
#include "numeric/narrow_products.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

constexpr std::size_t kPrincipalBlockRows = 264;
constexpr std::size_t kShareRows = 16 * kPrincipalBlockRows;

// A scalar's directions need no pass over the rows: about 1,000 bins of neighbours stand for them.
// A long run of equal values gets a bin to itself, so that the rare values beside it stay apart.
Moments binned_moments(std::span<const double> sorted, const FourierMap& map) {
  const std::size_t bin_rows = block_count(sorted.size(), 1024);
  Array<double> centres;
  Array<double> counts;
  for (auto begin = sorted.begin(); begin < sorted.end();) {
    const double last = begin[std::min<std::size_t>(bin_rows, sorted.end() - begin) - 1];
    const auto end = last == *begin ? std::upper_bound(begin, sorted.end(), last)
                                    : std::lower_bound(begin, sorted.end(), last);
    counts.push_back(end - begin);
    centres.push_back(sum({begin, end}) / counts.back());
    begin = end;
  }
  Matrix features(counts.size(), map.count());
  map.fill(Matrix(std::move(centres)), {}, features);
  Moments moments{static_cast<double>(sorted.size()), {}, {}};
  Array<double> roots = counts;
  for (double& root : roots) root = std::sqrt(root);
  for (std::size_t j = 0; j < map.count(); ++j) {
    moments.means.push_back(dot(features.column(j), counts) / moments.count);
    shift_and_scale(features.column(j), -moments.means[j], 1);
    multiply_elements(features.column(j), roots, features.column(j));
  }
  moments.products = cross_product(features);
  return moments;
}

// target = (source's rows - means) weights, a block at a time.
void project(const Moments::Fill& source, std::span<const double> means, ConstView weights,
             View target, const Context& context) {
  parallel_blocks(context, target.rows, kShareRows, [&](std::size_t start, std::size_t end) {
    Matrix storage(kPrincipalBlockRows, means.size());
    for (std::size_t begin = start; begin < end; begin += kPrincipalBlockRows) {
      const View block = storage.view().row_range(0, std::min(kPrincipalBlockRows, end - begin));
      source(begin, block);
      const View out = target.row_range(begin, begin + block.rows);
      for (std::size_t j = 0; j < out.columns; ++j)
        std::ranges::fill(out.column(j), -dot(means, weights.column(j)));
      add_product(block, weights, out);
    }
  });
}

}  // namespace

Matrix principal_features(const Points& points, const FourierMap& map, std::size_t most,
                          double tolerance, const Context& context) {
  const Moments::Fill random = [&](std::size_t begin, View block) {
    map.fill(points, begin, block);
  };
  const Moments moments = points.is_scalar()
                              ? binned_moments(points.sorted, map)
                              : Moments::of(points.rows(), map.count(), random, context);
  const Matrix directions = whitening(moments.products, most, tolerance);
  context.require_memory(16.0 * points.rows() * directions.columns(), "the principal features",
                         "ask for fewer components");
  Matrix features(points.rows(), directions.columns());
  project(random, moments.means, directions, features, context);

  // Bins and weak directions leave them only nearly orthonormal.
  const Moments found = Moments::of(features, context);
  const Matrix correction = whitening(found.products, most, 1e-9);
  project([&](std::size_t begin,
              View block) { copy(features.view().row_range(begin, begin + block.rows), block); },
          found.means, correction, features.view().column_range(0, correction.columns()), context);
  features.resize_columns(correction.columns());
  return features;
}

// Helmert's contrasts: column j sets group j + 1 against those before it.
Matrix group_contrasts(const Points& points, const Context& context) {
  context.require_memory(16.0 * points.rows() * points.group_count, "a column for each label",
                         "hsic needs none");
  std::vector<double> sizes(points.group_count);
  for (const double group : points.groups) ++sizes[static_cast<std::size_t>(group)];
  Matrix contrasts(points.rows(), points.group_count - 1);
  double before = 0;
  for (std::size_t j = 0; j < contrasts.columns(); ++j) {
    context.check_cancel();
    before += sizes[j];
    const double own = sizes[j + 1];
    const double scale = 1 / std::sqrt(before * own * (before + own));
    for (std::size_t row = 0; row < points.rows(); ++row) {
      const double group = points.groups[row];
      contrasts(row, j) = scale * (own * (group <= j) - before * (group == j + 1));
    }
  }
  return contrasts;
}

}  // namespace causant
