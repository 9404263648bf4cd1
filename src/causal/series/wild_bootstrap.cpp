// The wild bootstrap, with one random sign for each block of rows.
#include <algorithm>
#include <cmath>
#include <mutex>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "causal/series/lag_nulls.hpp"
#include "dependence/null/permutation.hpp"
#include "numeric/blas.hpp"
#include "numeric/vector_math.hpp"

namespace causant::series {
namespace {

constexpr std::size_t kFewestBlocks = 8;
constexpr double kMostInflation = 2;

// A long run is cut into parts of about a block, and short runs share a block.
struct Blocks {
  struct Part {
    Run rows;
    Run run;
    std::size_t block;
  };
  std::vector<Part> parts;

  Blocks(std::span<const Run> runs, std::size_t size) {
    std::size_t block = 0;
    std::size_t filled = 0;
    for (const Run& run : runs) {
      const std::size_t pieces = std::max<std::size_t>((run.size() + size / 2) / size, 1);
      for (std::size_t k = 0; k < pieces; ++k) {
        const Run rows{run.begin + run.size() * k / pieces,
                       run.begin + run.size() * (k + 1) / pieces};
        if (filled > 0 && 2 * filled + rows.size() > 2 * size) {
          ++block;
          filled = 0;
        }
        filled += rows.size();
        parts.push_back({rows, run, block});
      }
    }
  }

  std::size_t count() const { return parts.back().block + 1; }

  // A column for each block: its share of the cross products.
  Matrix sums(const FeatureSeries& series, std::ptrdiff_t lag, const Context& context) const {
    const std::size_t height = series.x.columns;
    Matrix all(height * series.y.columns, count(), 0.0);
    for (const Part& part : parts) {
      context.check_cancel();
      const Run rows = FeatureSeries::paired_rows(part.rows, part.run, lag);
      if (rows.size() == 0) continue;
      multiply(series.x.row_range(rows.begin - lag, rows.end - lag), Op::transposed,
               series.y.row_range(rows.begin, rows.end), Op::plain,
               {all.column(part.block).data(), height, series.y.columns, height}, 1, 1);
    }
    return all;
  }
};

// Signs that differ between blocks lose the covariance of the products across each cut. This is
// the variance of the whole sum over that of the blocks' sums, by Bartlett's formula.
double inflation(const FeatureSeries& series, const Blocks& blocks, const Context& context) {
  std::size_t longest_cut = 0;
  for (const Blocks::Part& part : blocks.parts) {
    if (part.rows.size() < part.run.size()) longest_cut = std::max(longest_cut, part.rows.size());
  }
  constexpr std::size_t kLeastReach = 30;
  const std::size_t reach = longest_cut > 0 ? std::max(2 * longest_cut, kLeastReach) : 0;
  const std::vector<double> correlations = product_autocorrelations(series, reach, context);
  double whole = 0;
  double within = 0;
  for (std::size_t distance = 0; distance <= reach; ++distance) {
    const double weight = distance == 0 ? 1 : 2 * correlations[distance];
    for (const Run& run : series.runs) whole += weight * pairs_in(run, distance);
    for (const Blocks::Part& part : blocks.parts) within += weight * pairs_in(part.rows, distance);
  }
  return within > 0 ? std::max(whole / within, 1.0) : 1;
}

Matrix random_signs(std::size_t blocks, std::size_t resamples, const Context& context) {
  Matrix signs(blocks, resamples);
  for (std::size_t draw = 0; draw < resamples; ++draw) {
    context.check_cancel();
    RandomStream random(context.seed(), "wild bootstrap", draw);
    for (double& sign : signs.column(draw)) sign = random.bits() % 2 == 0 ? 1 : -1;
  }
  return signs;
}

// ‖sums signs‖², for each column of signs.
Array<double> signed_squares(Matrix sums, ConstView signs, const Context& context) {
  constexpr std::size_t kBatch = 256;
  const bool is_tall = sums.rows() > sums.columns();
  if (is_tall) sums = cross_product(sums);
  Array<double> squares;
  for (std::size_t first = 0; first < signs.columns; first += kBatch) {
    context.check_cancel();
    const ConstView batch = signs.column_range(first, std::min(signs.columns, first + kBatch));
    const Matrix totals = product(sums, batch);
    for (std::size_t j = 0; j < batch.columns; ++j) {
      squares.push_back(dot(totals.column(j), is_tall ? batch.column(j) : totals.column(j)));
    }
  }
  return squares;
}

}  // namespace

LagOutcome by_wild_bootstrap(const FeatureSeries& series, WildBootstrap plan,
                             const Context& context, Result& result) {
  const Blocks blocks(series.runs, plan.block);
  const double cells = 2.0 * series.x.columns * series.y.columns * context.threads();
  context.require_memory(8.0 * (blocks.count() + 4) * (plan.resamples + cells),
                         "the wild bootstrap", "lower resamples or rank, or raise block");
  const double scale = inflation(series, blocks, context);
  if (blocks.count() < kFewestBlocks) {
    result.warn(concat("with ", blocks.count(), " blocks, no p-value can be far below ",
                       rounded_text(std::exp2(1.0 - blocks.count())), "; lower the option block"));
  }
  if (scale > kMostInflation) {
    result.warn(concat("the series remember more than a block of ", plan.block,
                       " rows, so the p-values are rough; raise the option block"));
  }
  const Matrix signs = random_signs(blocks.count(), plan.resamples, context);
  LagOutcome outcome(series.pairs.size());
  Array<double> largest(plan.resamples, 0.0);
  std::mutex mutex;
  const auto add_lag = [&](std::size_t index) {
    Matrix sums = blocks.sums(series, static_cast<std::ptrdiff_t>(index - series.lags), context);
    const Array<double> total = column_total(sums);
    outcome.norms[index] = series.is_scalar() ? total[0] : std::sqrt(dot(total, total));
    Array<double> draws = signed_squares(std::move(sums), signs, context);
    shift_and_scale(draws, 0, scale / series.pairs[index]);
    const double score = outcome.statistic(series, index);
    const auto reached = std::ranges::count_if(draws, [&](double x) { return reaches(x, score); });
    outcome.p_values[index] = (reached + 1.0) / (plan.resamples + 1);
    const std::lock_guard lock(mutex);
    for (std::size_t k = 0; k < draws.size(); ++k) largest[k] = std::max(largest[k], draws[k]);
  };
  parallel_for(context, series.pairs.size(), add_lag, "resampling");
  outcome.q_values = outcome.tails(series, std::move(largest), 1);
  return outcome;
}

}  // namespace causant::series
