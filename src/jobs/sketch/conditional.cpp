#include "jobs/sketch/conditional.hpp"

#include "numeric/blas.hpp"
#include "numeric/vector_math.hpp"

namespace causant::sketches {

const std::vector<SketchTest>& sketch_tests() {
  static const std::vector<SketchTest> table = {sketched_fisher_z(), sketched_rcot()};
  return table;
}

Remainder::Remainder(const Blocks& blocks, const Features& own, std::size_t leading_features,
                     const Features& given, ConstView regressors, double least)
    : explained(cross_product(regressors, blocks.correlations(given, own))),
      weights(own.size(), own.size(), 0.0) {
  Matrix left = blocks.correlations(own, own);
  multiply(explained, Op::transposed, explained, Op::plain, left, -1, 1);
  // Gram-Schmidt in the inner product `left`, which follows each step.
  for (std::size_t k = 0; k < own.size(); ++k) weights(k, k) = 1;
  std::size_t kept = 0;
  for (std::size_t k = 0; k < own.size(); ++k) {
    const double variance = left(k, k);
    if (variance <= least) continue;
    for (std::size_t later = k + 1; later < own.size(); ++later) {
      const double slope = left(later, k) / variance;
      add_scaled(left.column(k), -slope, left.column(later));
      add_scaled(weights.column(k), -slope, weights.column(later));
    }
    shift_and_scale(weights.column(k), 0, 1 / std::sqrt(variance));
    if (kept < k) std::ranges::copy(weights.column(k), weights.column(kept).begin());
    ++kept;
    leading += k < leading_features;
  }
  weights.resize_columns(kept);
}

Matrix partial_correlations(ConstView correlations, const Remainder& x, const Remainder& y) {
  Matrix left(correlations);
  multiply(x.explained, Op::transposed, y.explained, Op::plain, left, -1, 1);
  return cross_product(x.weights, product(left, y.weights));
}

Verdict nothing_left(std::size_t rows, Result* details) {
  if (details) details->warn("given fixes x or y, so nothing is left to test");
  return {.rows = rows, .deterministic = true};
}

}  // namespace causant::sketches
