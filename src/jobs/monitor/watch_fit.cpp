#include "jobs/monitor/watch_fit.hpp"

#include "numeric/lapack.hpp"
#include "numeric/moments.hpp"
#include "numeric/triangular.hpp"
#include "numeric/vector_math.hpp"

namespace causant::monitor {
namespace {

// Added to each feature's variance, which is about 1 unless the columns are nearly redundant.
constexpr double kRidge = 1e-3;
// The longest squared length of a whitened row, over the mean one.
constexpr double kClipping = 1.5;
// A watch that hardly varies is weighted as if one direction had this variance.
constexpr double kLeastVariance = 0.25;
// In standard errors, the serial correlation that counts: of one feature, and of all together.
constexpr double kOneFeatureBound = 4;
constexpr double kAllFeaturesBound = 3.3;

// Moves an exponentially weighted average by one row.
void advance(Features& average, const Features& row, double rate) {
  for (std::size_t k = 0; k < kFeatures; ++k) average[k] += rate * (row[k] - average[k]);
}

Moments moments_of(const std::vector<Features>& rows, const Context& context) {
  const auto fill = [&](std::size_t begin, View block) {
    for (std::size_t i = 0; i < block.rows; ++i) {
      for (std::size_t k = 0; k < kFeatures; ++k) block(i, k) = rows[begin + i][k];
    }
  };
  Moments moments = Moments::of(rows.size(), kFeatures, fill, context);
  shift_and_scale(moments.products.cells(), 0, 1 / moments.count);
  return moments;
}

void fit_whitener(Watch& watch, Moments moments, const Context& context) {
  Matrix& factor = moments.products;
  for (std::size_t k = 0; k < kFeatures; ++k) factor(k, k) += kRidge;
  if (!invert_cholesky_factor(factor, context))
    fail(Status::numerical, "the covariance of the monitor's features is singular");
  std::ranges::copy(moments.means, watch.means.begin());
  for (std::size_t i = 0, next = 0; i < kFeatures; ++i) {
    for (std::size_t j = 0; j <= i; ++j) watch.whitener[next++] = factor(i, j);
  }
  watch.longest = kClipping * std::max(1.0, kFeatures - kRidge * squared_norm(factor));
}

// About the quantile at exp(-rarity) of the squared length of a Gaussian with this covariance.
double far_quantile(Matrix covariance, double rarity) {
  std::vector<double> variances = symmetric_eigenvalues(std::move(covariance));
  variances.front() = std::max(variances.front(), kLeastVariance);
  return sum(variances) + 1.8 * std::sqrt(rarity * dot(variances, variances)) +
         rarity * variances.front();
}

// Whether rows resemble the average of those before them. If they are independent, the products
// form a martingale, whose own squares give its variance.
bool follows_its_past(const std::vector<Features>& rows, double window) {
  Features average{};
  std::array<double, kFeatures + 1> sums{};
  std::array<double, kFeatures + 1> squares{};
  for (const Features& row : rows) {
    double total = 0;
    for (std::size_t k = 0; k <= kFeatures; ++k) {
      const double product = k < kFeatures ? row[k] * average[k] : total;
      total += product;
      sums[k] += product;
      squares[k] += product * product;
    }
    advance(average, row, 1 / window);
  }
  for (std::size_t k = 0; k <= kFeatures; ++k) {
    const double bound = k < kFeatures ? kOneFeatureBound : kAllFeaturesBound;
    if (sums[k] > bound * std::sqrt(squares[k]) + 1e-6 * rows.size()) return true;
  }
  return false;
}

std::vector<Features> moving_averages(std::vector<Features> rows, double window) {
  Features average{};
  for (Features& row : rows) {
    advance(average, row, 1 / window);
    row = average;
  }
  return rows;
}

}  // namespace

FittedWatch fit_watch(Watch& watch, std::span<const Reading> first, std::span<const Reading> second,
                      const Tuning& tuning, const Context& context) {
  FittedWatch fitted{std::vector<Features>(first.size())};
  std::vector<Features>& rows = fitted.deviations;
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = watch.features(first[i], second[i]);
  fit_whitener(watch, moments_of(rows, context), context);
  for (Features& row : rows) row = watch.deviations(row);
  const Moments shortened = moments_of(rows, context);
  std::ranges::copy(shortened.means, watch.offsets.begin());
  for (Features& row : rows) {
    for (std::size_t k = 0; k < kFeatures; ++k) row[k] -= watch.offsets[k];
  }
  // The moving average of independent rows has the variance of a mean of so many.
  const double span = 2 * tuning.window - 1;
  const double plain = far_quantile(shortened.products, tuning.rarity);
  watch.weight = fitted.plain_weight = span / plain;
  fitted.is_serial = follows_its_past(rows, 1) || follows_its_past(rows, tuning.window);
  if (!fitted.is_serial) return fitted;

  // The reference's own averages show their true spread, but it holds few independent ones: allow
  // for two standard errors.
  Matrix covariance = moments_of(moving_averages(rows, tuning.window), context).products;
  shift_and_scale(covariance.cells(), 0, span);
  const double inflation = std::max(1.0, far_quantile(covariance, tuning.rarity) / plain);
  watch.weight /= inflation * (1 + 2 * std::sqrt(2 * (tuning.window + inflation) / rows.size()));
  return fitted;
}

}  // namespace causant::monitor
