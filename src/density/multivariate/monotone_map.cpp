#include "density/multivariate/monotone_map.hpp"

#include "density/multivariate/layout.hpp"
#include "density/multivariate/row_math.hpp"
#include "numeric/distributions.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant::density {
namespace {

constexpr std::size_t kMostIntervals = 64;
constexpr std::size_t kFewestRowsPerInterval = 8;
// In log-likelihood: twice AIC's, since a fit makes hundreds of these choices.
constexpr double kPenaltyPerKnot = 2;
constexpr double kSteepest = 1e30;

// The interval that holds x, which lies between the first and last knots.
std::size_t interval_of(const std::vector<double>& knots, double x) {
  std::size_t low = 0;
  for (std::size_t size = knots.size() - 1; size > 1; size -= size / 2)
    low += knots[low + size / 2] <= x ? size / 2 : 0;
  return low;
}

double log_likelihood_under(const MonotoneMap& map, Array<double> values) {
  Array<double> log_slopes(values.size(), 0.0);
  map.forward(values, log_slopes);
  return sum(log_slopes) - dot(values, values) / 2;
}

// The knots lie midway between equal steps of the normal score and equal counts.
MonotoneMap through_quantiles(std::span<const double> sorted, std::size_t intervals) {
  const double n = sorted.size();
  const double reach = -normal_quantile(0.5 / n);
  std::vector<double> from, to;
  for (std::size_t k = 0; k <= intervals; ++k) {
    const double t = 2.0 * k / intervals - 1;
    const double score = (reach * t + normal_quantile((1 + t * (1 - 1 / n)) / 2)) / 2;
    const auto rank = std::llround(std::clamp(normal_tail(-score).p * n - 0.5, 0.0, n - 1));
    if (!from.empty() && sorted[rank] <= from.back() + 1e-12) continue;
    from.push_back(sorted[rank]);
    to.push_back(normal_quantile((rank + 0.5) / n));
  }
  return from.size() < 2 ? MonotoneMap() : MonotoneMap(std::move(from), std::move(to));
}

MonotoneMap standardising(Array<double> values) {
  const double mean = sum(values) / values.size();
  shift_and_scale(values, -mean, 1);
  const double deviation = std::sqrt(dot(values, values) / values.size());
  return deviation > 1e-12 ? MonotoneMap({mean - deviation, mean + deviation}, {-1, 1})
                           : MonotoneMap();
}

}  // namespace

// The slope at a knot is that of the chord between its neighbours.
MonotoneMap::MonotoneMap(std::vector<double> from, std::vector<double> to)
    : from_(std::move(from)), to_(std::move(to)) {
  for (std::size_t k = 0; k < from_.size(); ++k) {
    const std::size_t before = k - (k > 0);
    const std::size_t after = std::min(k + 1, from_.size() - 1);
    slopes_.push_back((to_[after] - to_[before]) / (from_[after] - from_[before]));
  }
}

MonotoneMap MonotoneMap::towards_normal(std::span<const double> values) {
  Array<double> sorted(values.begin(), values.end());
  sort_values(sorted);
  MonotoneMap best;
  double best_score = log_likelihood_under(best, sorted);
  const auto consider = [&](MonotoneMap map) {
    const double score = log_likelihood_under(map, sorted) - kPenaltyPerKnot * map.from_.size();
    if (score <= best_score) return;
    best_score = score;
    best = std::move(map);
  };
  consider(standardising(sorted));
  const std::size_t most = std::min(kMostIntervals, sorted.size() / kFewestRowsPerInterval);
  for (std::size_t intervals = 4; intervals <= most; intervals *= 2)
    consider(through_quantiles(sorted, intervals));
  return best;
}

MonotoneMap MonotoneMap::load(const Fields& fields) {
  const std::vector<double>& from = fields.numbers<double>("from");
  const std::vector<double>& to = fields.numbers<double>("to", from.size());
  bool is_sound = from.size() != 1 && largest_magnitude(from) <= kFarthest;
  for (std::size_t k = 1; k < from.size(); ++k) {
    const double slope = (to[k] - to[k - 1]) / (from[k] - from[k - 1]);
    is_sound &= from[k] > from[k - 1] && slope > 1 / kSteepest && slope < kSteepest;
  }
  if (!is_sound) fail_damaged("a map of its Gaussianization does not increase");
  return {from, to};
}

Fields MonotoneMap::saved() const {
  Fields fields;
  fields.set("from", from_);
  fields.set("to", to_);
  return fields;
}

void MonotoneMap::forward(std::span<double> values, std::span<double> log_slopes) const {
  if (is_identity()) return;
  Array<double> slopes(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double x = values[i];
    if (x <= from_.front() || x >= from_.back()) {
      const std::size_t end = x <= from_.front() ? 0 : from_.size() - 1;
      slopes[i] = slopes_[end];
      values[i] = std::clamp(to_[end] + slopes[i] * (x - from_[end]), -kFarthest, kFarthest);
      continue;
    }
    const std::size_t k = interval_of(from_, x);
    const double per_run = 1 / (from_[k + 1] - from_[k]);
    const double rise = to_[k + 1] - to_[k];
    const double chord = rise * per_run;
    const double t = (x - from_[k]) * per_run;
    const double s = 1 - t;
    const double inverse = 1 / (chord * (t * t + s * s) + (slopes_[k] + slopes_[k + 1]) * t * s);
    values[i] = to_[k] + rise * (chord * t * t + slopes_[k] * t * s) * inverse;
    slopes[i] = (chord * inverse) * (chord * inverse) *
                (slopes_[k + 1] * t * t + 2 * chord * t * s + slopes_[k] * s * s);
  }
  if (log_slopes.empty()) return;
  take_logs(slopes);
  add_scaled(slopes, 1, log_slopes);
}

// With y the share of the rise and r = t / (1 - t): chord (1 - y) r² + b r - chord y = 0.
void MonotoneMap::inverse(std::span<double> values) const {
  if (is_identity()) return;
  for (double& value : values) {
    if (value <= to_.front() || value >= to_.back()) {
      const std::size_t end = value <= to_.front() ? 0 : to_.size() - 1;
      value = std::clamp(from_[end] + (value - to_[end]) / slopes_[end], -kFarthest, kFarthest);
      continue;
    }
    const std::size_t k = interval_of(to_, value);
    const double run = from_[k + 1] - from_[k];
    const double chord = (to_[k + 1] - to_[k]) / run;
    const double y = (value - to_[k]) / (to_[k + 1] - to_[k]);
    const double b = slopes_[k] * (1 - y) - slopes_[k + 1] * y;
    const double wide = std::abs(b) + std::sqrt(b * b + 4 * chord * chord * y * (1 - y));
    const double t =
        b >= 0 ? 2 * chord * y / (2 * chord * y + wide) : wide / (wide + 2 * chord * (1 - y));
    value = from_[k] + run * t;
  }
}

}  // namespace causant::density
