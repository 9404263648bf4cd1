// The dependence of two series at each lag, and its nulls, which keep their autocorrelation.
//
// Each series is a matrix of centred features, with zeros in the rows that it lacks. At lag k the
// cross products are C = Σ_t x[t - k]ᵀ y[t], and the statistic is ‖C‖² over the number of pairs.
#pragma once

#include "causal/series/timeline.hpp"
#include "numeric/matrix.hpp"

namespace causant::series {

struct FeatureSeries {
  ConstView x;
  ConstView y;
  std::span<const Run> runs;
  std::size_t lags;
  // This and every list below go from -lags to lags.
  std::span<const double> pairs;

  bool is_scalar() const { return x.columns * y.columns == 1; }
  // The rows t of `part`, which lies in `run`, that have a row t - k in the run.
  static Run paired_rows(Run part, Run run, std::ptrdiff_t k);
};

inline std::size_t pairs_in(Run run, std::size_t distance) {
  return distance < run.size() ? run.size() - distance : 0;
}

// The sum of the columns, in order.
Array<double> column_total(const Matrix& columns);

struct LagOutcome {
  explicit LagOutcome(std::size_t count) : norms(count), p_values(count), q_values(count) {}

  double statistic(const FeatureSeries& series, std::size_t index) const;
  // For each lag, the share of the draws that reach its statistic, after adding `extra` that do.
  std::vector<double> tails(const FeatureSeries& series, Array<double> draws, double extra) const;

  std::vector<double> norms;  // ‖C‖; with one feature a side, C itself.
  std::vector<double> p_values;
  std::vector<double> q_values;  // Against the largest statistic of all the lags.
};

// Against every circular shift of x. There is one run, with no row lacking, and 2 lags < n.
LagOutcome by_circular_shifts(const FeatureSeries& series, const Context& context);

struct WildBootstrap {
  std::size_t block;
  std::size_t resamples;
};

// Against sums in which the products of each block of rows take a random sign. Warns if the blocks
// are too few or too short.
LagOutcome by_wild_bootstrap(const FeatureSeries& series, WildBootstrap plan,
                             const Context& context, Result& result);

// Those that the products of x and y have if the two are independent, from 0 to `reach` rows apart.
std::vector<double> product_autocorrelations(const FeatureSeries& series, std::size_t reach,
                                             const Context& context);

}  // namespace causant::series
