#include "causal/series/lag_nulls.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <mutex>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "causal/series/projection.hpp"
#include "dependence/null/permutation.hpp"
#include "numeric/blas.hpp"
#include "numeric/convolution.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant::series {
namespace {

constexpr std::size_t kFewestBlocks = 8;
constexpr double kMostInflation = 2;

bool is_scalar(const FeatureSeries& series) { return series.x.columns * series.y.columns == 1; }

double statistic(const FeatureSeries& series, const LagOutcome& outcome, std::size_t index) {
  return outcome.norms[index] * outcome.norms[index] / series.pairs[index];
}

// For each lag, the share of the draws that reach its statistic, after adding `extra` that do.
std::vector<double> tails(const FeatureSeries& series, const LagOutcome& outcome,
                          Array<double> draws, double extra) {
  sort_values(draws);
  std::vector<double> shares;
  for (std::size_t index = 0; index < outcome.norms.size(); ++index) {
    const double score = statistic(series, outcome, index);
    const auto first =
        std::ranges::partition_point(draws, [&](double draw) { return !reaches(draw, score); });
    shares.push_back((draws.end() - first + extra) / (draws.size() + extra));
  }
  return shares;
}

// The largest of each `width` neighbours on a circle.
Array<double> window_maxima(const Array<double>& circle, std::size_t width) {
  const std::size_t n = circle.size();
  Array<double> maxima;
  std::deque<std::size_t> falling;
  for (std::size_t end = 0; end + 1 < n + width; ++end) {
    while (!falling.empty() && circle[falling.back() % n] <= circle[end % n]) falling.pop_back();
    falling.push_back(end);
    if (falling.front() + width <= end) falling.pop_front();
    if (end + 1 >= width) maxima.push_back(circle[falling.front() % n]);
  }
  return maxima;
}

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
  std::vector<double> whole(reach + 1);
  std::vector<double> within(reach + 1);
  parallel_for(context, reach + 1, [&](std::size_t distance) {
    const double weight = distance == 0 ? 1 : 2 * product_autocorrelation(series, distance);
    const auto pairs_in = [&](Run run) { return run.size() - std::min(run.size(), distance); };
    for (const Run& run : series.runs) whole[distance] += weight * pairs_in(run);
    for (const Blocks::Part& part : blocks.parts) within[distance] += weight * pairs_in(part.rows);
  });
  return sum(within) > 0 ? std::max(sum(whole) / sum(within), 1.0) : 1;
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
  if (sums.rows() > sums.columns()) sums = compressed(sums, context);
  Array<double> squares;
  for (std::size_t first = 0; first < signs.columns; first += kBatch) {
    context.check_cancel();
    const Matrix totals =
        product(sums, signs.column_range(first, std::min(signs.columns, first + kBatch)));
    for (std::size_t j = 0; j < totals.columns(); ++j) {
      squares.push_back(dot(totals.column(j), totals.column(j)));
    }
  }
  return squares;
}

}  // namespace

Run FeatureSeries::paired_rows(Run part, Run run, std::ptrdiff_t k) {
  const std::size_t distance = std::min<std::size_t>(std::abs(k), run.size());
  const std::size_t begin = std::max(part.begin, run.begin + (k > 0 ? distance : 0));
  return {begin, std::max(begin, std::min(part.end, run.end - (k < 0 ? distance : 0)))};
}

double product_autocorrelation(const FeatureSeries& series, std::size_t distance) {
  double correlation = 1;
  for (const ConstView features : {series.x, series.y}) {
    double covariance = 0;
    double pairs = 0;
    for (const Run& run : series.runs) {
      if (run.size() <= distance) continue;
      const std::size_t count = run.size() - distance;
      pairs += count;
      for (std::size_t j = 0; j < features.columns; ++j) {
        const std::span<const double> column = features.column(j);
        covariance += dot(column.subspan(run.begin, count), column.subspan(run.end - count, count));
      }
    }
    if (pairs == 0) return 0;
    correlation *= covariance / pairs / (squared_norm(features) / features.rows);
  }
  return correlation;
}

LagOutcome by_circular_shifts(const FeatureSeries& series, const Context& context) {
  const std::size_t n = series.x.rows;
  const std::size_t count = series.pairs.size();
  context.require_memory(48.0 * n * (series.x.columns + series.y.columns + 2),
                         "the circular shifts", "lower rank, or set null=wild");
  const CrossCorrelator correlator(series.y);
  LagOutcome outcome(count);
  // For each feature of x: the squares at each shift, then those at each lag.
  Matrix squares(n + count, series.x.columns, 0.0);
  const auto add_feature = [&](std::size_t feature) {
    const std::span<double> own = squares.column(feature);
    correlator.correlate(series.x.column(feature), [&](std::span<const double> sums) {
      context.check_cancel();
      // A shift by s pairs the rows at lag s, and the rest at lag s - n.
      for (std::size_t shift = 1; shift < n; ++shift) {
        const double total = sums[n - 1 + shift] + sums[shift - 1];
        own[shift] += total * total;
      }
      const std::span<const double> near = sums.subspan(n - 1 - series.lags, count);
      add_squares(near, 1, own.subspan(n));
      if (is_scalar(series)) std::ranges::copy(near, outcome.norms.begin());
    });
  };
  parallel_for(context, series.x.columns, add_feature, "shifting");
  Array<double> circle(n + count, 0.0);
  for (std::size_t j = 0; j < squares.columns(); ++j)
    add_scaled(squares.column(j), 1.0 / n, circle);

  // The statistics stand in for their own shifts, so each p-value is a rank among all n.
  for (std::size_t index = 0; index < count; ++index) {
    if (!is_scalar(series)) outcome.norms[index] = std::sqrt(n * circle[n + index]);
    circle[(n + index - series.lags) % n] = statistic(series, outcome, index);
  }
  circle.resize(n);
  outcome.p_values = tails(series, outcome, circle, 0);
  outcome.q_values = tails(series, outcome, window_maxima(circle, count), 0);
  return outcome;
}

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
    Array<double> total(sums.rows(), 0.0);
    for (std::size_t j = 0; j < sums.columns(); ++j) add_scaled(sums.column(j), 1, total);
    outcome.norms[index] = is_scalar(series) ? total[0] : std::sqrt(dot(total, total));
    Array<double> draws = signed_squares(std::move(sums), signs, context);
    shift_and_scale(draws, 0, scale / series.pairs[index]);
    const double score = statistic(series, outcome, index);
    const auto reached = std::ranges::count_if(draws, [&](double x) { return reaches(x, score); });
    outcome.p_values[index] = (reached + 1.0) / (plan.resamples + 1);
    const std::lock_guard lock(mutex);
    for (std::size_t k = 0; k < draws.size(); ++k) largest[k] = std::max(largest[k], draws[k]);
  };
  parallel_for(context, series.pairs.size(), add_lag, "resampling");
  outcome.q_values = tails(series, outcome, std::move(largest), 1);
  return outcome;
}

}  // namespace causant::series
