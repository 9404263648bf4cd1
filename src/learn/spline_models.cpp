#include "learn/spline_models.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "numeric/blas.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

// Tied targets would otherwise let a scale shrink without end.
constexpr double kLeastScale = 1e-3;

double log_loss_of(std::span<const double> noise, double degrees) {
  using std::numbers::pi;
  if (std::isinf(degrees)) return 0.5 * (std::log(2 * pi) + dot(noise, noise) / noise.size());
  double total = 0;
  for (const double value : noise) total += std::log(1 + value * value / degrees);
  return 0.5 * (degrees + 1) * total / noise.size() + 0.5 * std::log(degrees * pi) +
         std::log(std::tgamma(degrees / 2) / std::tgamma((degrees + 1) / 2));
}

// Column k rises from 0 to 1 between two quantiles of the targets.
struct Ramps {
  Matrix heights;
  std::vector<double> widths;
  std::vector<double> counts;  // Of the rows on each; one on a corner counts half on each side.

  Ramps(std::span<const double> targets, std::size_t most) {
    Array<double> corners(targets.begin(), targets.end());
    sort_values(corners);
    for (std::size_t k = 0; k <= most; ++k) corners[k] = corners[k * (targets.size() - 1) / most];
    corners.erase(std::unique(corners.begin(), corners.begin() + most + 1), corners.end());
    heights = Matrix(targets.size(), corners.size() - 1);
    for (std::size_t k = 0; k < heights.columns(); ++k) {
      const double low = corners[k];
      const double high = corners[k + 1];
      const double at_low = k == 0 ? 1 : 0.5;
      const double at_high = k + 1 == heights.columns() ? 1 : 0.5;
      double count = 0;
      for (std::size_t row = 0; row < targets.size(); ++row) {
        const double target = targets[row];
        heights(row, k) = (std::clamp(target, low, high) - low) / (high - low);
        count +=
            (target > low && target < high) + at_low * (target == low) + at_high * (target == high);
      }
      widths.push_back(high - low);
      counts.push_back(count);
    }
  }
};

// Minimises ½ rᵀ products r - Σ counts log r, which is convex, one rise at a time.
void improve_rises(ConstView products, std::span<const double> counts, std::span<double> rises) {
  constexpr int kSweeps = 60;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (std::size_t k = 0; k < rises.size(); ++k) {
      const double own = products(k, k) + kLeastScale * kLeastScale * counts[k];
      double others = 0;
      for (std::size_t j = 0; j < rises.size(); ++j)
        others += j == k ? 0 : products(j, k) * rises[j];
      rises[k] = (std::sqrt(others * others + 4 * own * counts[k]) - others) / (2 * own);
    }
  }
}

}  // namespace

Array<double> residuals_of(std::span<const double> targets, std::span<const double> fitted) {
  Array<double> residuals(targets.begin(), targets.end());
  add_scaled(fitted, -1, residuals);
  return residuals;
}

LocationScaleFit fit_location_scale(const Spline& spline, std::span<const double> targets,
                                    double degrees, const Context& context) {
  constexpr int kSteps = 6;
  constexpr double kLongestStep = 3;
  const std::size_t n = targets.size();
  const double tail = 1 / degrees;
  const double information = 2 / (1 + 3 * tail);
  const double least_log_scale = std::log(kLeastScale);
  Array<double> residuals = residuals_of(targets, spline.smooth(targets).values);
  const double spread = std::sqrt(dot(residuals, residuals) / n) + kLeastScale;
  Array<double> log_scales(n, std::log(spread));
  Array<double> precisions(n, 1 / (spread * spread));
  Array<double> work(n);
  const auto robust_weight = [&](std::size_t row) {
    return (1 + tail) / (1 + tail * residuals[row] * residuals[row] * precisions[row]);
  };
  for (int step = 0; step < kSteps; ++step) {
    context.check_cancel();
    for (std::size_t row = 0; row < n; ++row) {
      const double score = robust_weight(row) * residuals[row] * residuals[row] * precisions[row];
      work[row] = log_scales[row] + std::min((score - 1) / information, kLongestStep);
    }
    log_scales = spline.smooth(work).values;
    for (std::size_t row = 0; row < n; ++row) {
      log_scales[row] = std::max(log_scales[row], least_log_scale);
      precisions[row] = 2 * (least_log_scale - log_scales[row]);
    }
    exp_of_negatives(precisions);
    shift_and_scale(precisions, 0, 1 / (kLeastScale * kLeastScale));
    for (std::size_t row = 0; row < n; ++row) work[row] = robust_weight(row) * precisions[row];
    residuals = residuals_of(targets, spline.smooth(targets, work).values);
  }
  for (std::size_t row = 0; row < n; ++row) residuals[row] *= std::sqrt(precisions[row]);
  const double log_loss = log_loss_of(residuals, degrees) + sum(log_scales) / n;
  return {std::move(residuals), std::move(log_scales), log_loss};
}

double quantile_of(Array<double> values, double level) {
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(level * values.size());
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

double quantile_loss(std::span<const double> residuals, double level) {
  double total = 0;
  for (const double residual : residuals) total += std::abs(residual) + (2 * level - 1) * residual;
  return total / (2 * residuals.size());
}

Array<double> fit_quantile(const Spline& spline, std::span<const double> targets,
                           const SplineFit& mean, double level, const Context& context) {
  constexpr int kSteps = 12;
  // A quantile may bend where the mean is straight.
  constexpr double kStiffest = 100;
  const std::size_t n = targets.size();
  const Array<double> residuals = residuals_of(targets, mean.values);
  const double typical = 2 * quantile_loss(residuals, 0.5) + kLeastScale;
  Array<double> fitted = mean.values;
  shift_and_scale(fitted, quantile_of(residuals, level), 1);
  Array<double> shifted(n);
  Array<double> weights(n);
  // Hunter and Lange's bound: |r| <= r² / 2|r₀| + |r₀| / 2, with the corner at zero rounded.
  for (int step = 0; step < kSteps; ++step) {
    context.check_cancel();
    for (std::size_t row = 0; row < n; ++row) {
      const double size = std::abs(targets[row] - fitted[row]) + 0.02 * typical;
      weights[row] = typical / size;
      shifted[row] = targets[row] + (2 * level - 1) * size;
    }
    fitted = spline.fit(shifted, weights, std::min(mean.penalty, kStiffest)).values;
  }
  return fitted;
}

WarpedFit fit_warped(const Spline& spline, std::span<const double> targets,
                     const Context& context) {
  const std::size_t n = targets.size();
  const Ramps ramps(targets, std::clamp<std::size_t>(n / 40, 2, 12));
  const std::size_t count = ramps.widths.size();
  std::vector<double> rises = ramps.widths;
  Array<double> noise(n);
  Matrix residuals(n, count);
  // The second round takes the penalty that suits the warped targets.
  for (int round = 0; round < 2; ++round) {
    multiply_vector(ramps.heights, Op::plain, rises, noise);
    const double penalty = spline.smooth(noise).penalty;
    for (std::size_t k = 0; k < count; ++k) {
      context.check_cancel();
      const std::span<const double> ramp = ramps.heights.column(k);
      std::ranges::copy(residuals_of(ramp, spline.fit(ramp, {}, penalty).values),
                        residuals.column(k).begin());
    }
    improve_rises(cross_product(residuals), ramps.counts, rises);
  }
  multiply_vector(residuals, Op::plain, rises, noise);
  double log_loss = log_loss_of(noise, HUGE_VAL);
  for (std::size_t k = 0; k < count; ++k) {
    log_loss -= ramps.counts[k] / n * std::log(rises[k] / ramps.widths[k]);
  }
  return {std::move(noise), log_loss};
}

}  // namespace causant
