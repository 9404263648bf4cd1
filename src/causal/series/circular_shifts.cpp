// The null of circular shifts (Chwialkowski and Gretton 2014), all of them at once.
#include <algorithm>
#include <cmath>
#include <deque>

#include "base/parallel.hpp"
#include "causal/series/lag_nulls.hpp"
#include "numeric/convolution.hpp"
#include "numeric/vector_math.hpp"

namespace causant::series {
namespace {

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

}  // namespace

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
      if (series.is_scalar()) std::ranges::copy(near, outcome.norms.begin());
    });
  };
  parallel_for(context, series.x.columns, add_feature, "shifting");
  Array<double> circle = column_total(squares);
  shift_and_scale(circle, 0, 1.0 / n);

  // The statistics stand in for their own shifts, so each p-value is a rank among all n.
  for (std::size_t index = 0; index < count; ++index) {
    if (!series.is_scalar()) outcome.norms[index] = std::sqrt(n * circle[n + index]);
    circle[(n + index - series.lags) % n] = outcome.statistic(series, index);
  }
  circle.resize(n);
  outcome.p_values = outcome.tails(series, circle, 0);
  outcome.q_values = outcome.tails(series, window_maxima(circle, count), 0);
  return outcome;
}

}  // namespace causant::series
