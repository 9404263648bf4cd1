#include "dependence/conditional/kernel/features.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "dependence/conditional/kernel/strongest_products.hpp"
#include "numeric/blas.hpp"
#include "numeric/distributions.hpp"
#include "numeric/lapack.hpp"
#include "numeric/moments.hpp"
#include "numeric/narrow_products.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

constexpr std::size_t kBlockRows = 520;

// The leading principal components of the `width` features that `fill` writes.
Features principal_features(std::size_t rows, std::size_t width, const Moments::Fill& fill,
                            std::size_t most, const Context& context) {
  constexpr double kNegligible = 1e-7;
  const Moments moments = Moments::of(rows, width, fill, context);
  Eigensystem system = symmetric_eigensystem(moments.products);
  Features features;
  for (const double variance : system.values) {
    if (features.size() == most || variance <= kNegligible * system.values.front()) break;
    shift_and_scale(system.vectors.column(features.size()), 0, std::sqrt(rows / variance));
    features.weights.push_back(variance / system.values.front());
  }
  system.vectors.resize_columns(features.size());
  std::vector<double> offsets(features.size());
  multiply_vector(system.vectors, Op::transposed, moments.means, offsets, -1);
  // Room for the spreads, which their regression appends.
  features.values = Matrix(rows, features.size() + kBands);
  features.values.resize_columns(features.size());
  parallel_blocks(context, rows, kBlockRows, [&](std::size_t begin, std::size_t end) {
    Matrix block(end - begin, width);
    fill(begin, block);
    const View out = features.values.view().row_range(begin, end);
    for (std::size_t k = 0; k < out.columns; ++k) std::ranges::fill(out.column(k), offsets[k]);
    add_product(block, system.vectors, out);
  });
  return features;
}

}  // namespace

Array<double> normal_scores_to(double resolution, std::span<const double> values,
                               std::span<const Row> order, const Context& context) {
  const std::size_t n = values.size();
  Array<double> scores(n);
  // A lone value's score is minus that of the lone value at the opposite rank.
  Array<double> lone_scores(n, 0.0);
  for (std::size_t begin = 0, end = 0; begin < n; begin = end) {
    context.check_cancel();
    while (++end < n && values[order[end]] - values[order[end - 1]] <= resolution) {
    }
    const bool is_lone = end == begin + 1;
    const double score = is_lone && lone_scores[n - end] != 0
                             ? -lone_scores[n - end]
                             : normal_quantile(0.5 * static_cast<double>(begin + end) / n);
    if (is_lone) lone_scores[begin] = score;
    for (std::size_t k = begin; k < end; ++k) scores[order[k]] = score;
  }
  return scores;
}

Features score_features(std::span<const double> scores, const Context& context) {
  constexpr std::size_t kSeriesTerms = 12;
  constexpr std::size_t kScalarFeatures = 7;
  constexpr double kBandwidth = 1.8;
  constexpr double kLightest = 0.12;
  // exp(-(a - b)² / 2) = Σ f_k(a) f_k(b), where f_k(u) = exp(-u² / 2) uᵏ / √k!.
  const auto fill = [&](std::size_t begin, View block) {
    const std::span<const double> u = scores.subspan(begin, block.rows);
    multiply_elements(u, u, block.column(0));
    shift_and_scale(block.column(0), 0, -0.5 / (kBandwidth * kBandwidth));
    exp_of_negatives(block.column(0));
    for (std::size_t k = 1; k < kSeriesTerms; ++k) {
      multiply_elements(block.column(k - 1), u, block.column(k));
      shift_and_scale(block.column(k), 0, 1 / (kBandwidth * std::sqrt(k)));
    }
  };
  Features features =
      principal_features(scores.size(), kSeriesTerms, fill, kScalarFeatures, context);
  // The eigenvalues fall so fast that all but a trend and a bend would be lost.
  for (double& weight : features.weights) weight = std::max(std::sqrt(weight), kLightest);
  return features;
}

Features category_features(const ColumnBasis& column) {
  const std::size_t size = std::min(column.size(), kMostFeatures);
  Features features{Matrix(column.rows(), size), std::vector<double>(size, 1)};
  column.fill(0, features.values);
  return features;
}

Features joint_features(std::vector<Features> columns, const Context& context) {
  if (columns.size() == 1) return std::move(columns.front());
  // Each column's kernel is 1 plus this times its centred one.
  constexpr double kColumnWeight = 0.4;
  std::vector<std::vector<double>> weights;
  std::size_t most = 2 * kMostFeatures;
  for (const Features& column : columns) {
    weights.push_back({1});
    for (const double weight : column.weights) weights.back().push_back(kColumnWeight * weight);
    most += std::ranges::count(column.weights, 1.0);
  }
  const std::vector<WeightedProduct> products = strongest_products(weights, most, 0);
  const auto fill = [&](std::size_t begin, View block) {
    for (std::size_t k = 0; k < products.size(); ++k) {
      const std::span<double> out = block.column(k);
      std::ranges::fill(out, std::sqrt(products[k].weight));
      for (std::size_t j = 0; j < columns.size(); ++j) {
        const std::size_t choice = products[k].choices[j];
        if (choice > 0)
          multiply_elements(columns[j].values.column(choice - 1).subspan(begin), out, out);
      }
    }
  };
  return principal_features(columns.front().values.rows(), products.size(), fill, kMostFeatures,
                            context);
}

}  // namespace causant
