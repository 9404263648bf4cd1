#include "causal/series/lag_nulls.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "dependence/null/permutation.hpp"
#include "numeric/convolution.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant::series {
namespace {

// Σ_t features[t] · features[t + distance] within the runs, for each distance up to `reach`.
Array<double> lagged_products(ConstView features, std::span<const Run> runs, std::size_t reach,
                              const Context& context) {
  constexpr std::size_t kDirectReach = 256;
  Matrix parts(reach + 1, features.columns, 0.0);
  parallel_for(context, features.columns, [&](std::size_t j) {
    for (const Run& run : runs) {
      context.check_cancel();
      const ConstView own = features.row_range(run.begin, run.end).column_range(j, j + 1);
      const std::span<const double> values = own.column(0);
      const std::span<double> totals = parts.column(j).first(std::min(reach + 1, run.size()));
      if (totals.size() > kDirectReach) {
        CrossCorrelator(own).correlate(values, [&](std::span<const double> sums) {
          add_scaled(sums.subspan(run.size() - 1, totals.size()), 1, totals);
        });
        continue;
      }
      for (std::size_t distance = 0; distance < totals.size(); ++distance) {
        totals[distance] += dot(values.first(run.size() - distance), values.subspan(distance));
      }
    }
  });
  return column_total(parts);
}

}  // namespace

double LagOutcome::statistic(const FeatureSeries& series, std::size_t index) const {
  return norms[index] * norms[index] / series.pairs[index];
}

Array<double> column_total(const Matrix& columns) {
  Array<double> total(columns.rows(), 0.0);
  for (std::size_t j = 0; j < columns.columns(); ++j) add_scaled(columns.column(j), 1, total);
  return total;
}

std::vector<double> LagOutcome::tails(const FeatureSeries& series, Array<double> draws,
                                      double extra) const {
  sort_values(draws);
  std::vector<double> shares;
  for (std::size_t index = 0; index < norms.size(); ++index) {
    const double score = statistic(series, index);
    const auto first =
        std::ranges::partition_point(draws, [&](double draw) { return !reaches(draw, score); });
    shares.push_back((draws.end() - first + extra) / (draws.size() + extra));
  }
  return shares;
}

Run FeatureSeries::paired_rows(Run part, Run run, std::ptrdiff_t k) {
  const std::size_t distance = std::min<std::size_t>(std::abs(k), run.size());
  const std::size_t begin = std::max(part.begin, run.begin + (k > 0 ? distance : 0));
  return {begin, std::max(begin, std::min(part.end, run.end - (k < 0 ? distance : 0)))};
}

std::vector<double> product_autocorrelations(const FeatureSeries& series, std::size_t reach,
                                             const Context& context) {
  const Array<double> of_x = lagged_products(series.x, series.runs, reach, context);
  const Array<double> of_y = lagged_products(series.y, series.runs, reach, context);
  std::vector<double> correlations;
  for (std::size_t distance = 0; distance <= reach; ++distance) {
    double pairs = 0;
    for (const Run& run : series.runs) pairs += pairs_in(run, distance);
    const double scale = series.x.rows / std::max(pairs, 1.0);
    correlations.push_back(of_x[distance] / of_x[0] * of_y[distance] / of_y[0] * scale * scale);
  }
  return correlations;
}

}  // namespace causant::series
