#include "causal/direction/shape.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/parallel.hpp"
#include "numeric/batch/batch.hpp"
#include "numeric/ranks.hpp"

namespace causant::direction {

Array<double> spread_ties(std::span<const double> sorted) {
  Array<double> spread(sorted.begin(), sorted.end());
  for_each_run(sorted, [&](std::size_t begin, std::size_t end) {
    const double value = sorted[begin];
    const double below = begin > 0 ? value - sorted[begin - 1] : 0;
    const double above = end < sorted.size() ? sorted[end] - value : 0;
    for (std::size_t k = begin; k < end; ++k) {
      const double place = (k - begin + 0.5) / (end - begin) - 0.5;
      const double gap = place < 0 ? below : above;
      spread[k] += place * (gap > 0 ? gap : below + above);
    }
  });
  return spread;
}

double log_spacing(std::span<const double> sorted, std::size_t place, std::size_t span) {
  // Rounding and exact fits would otherwise send it to minus infinity.
  constexpr double kLeastGap = 1e-3;
  const std::size_t low = place - std::min(place, span);
  const std::size_t high = std::min(place + span, sorted.size() - 1);
  return std::log((sorted[high] - sorted[low] + kLeastGap) * sorted.size() / (high - low));
}

double spacing_entropy(std::span<const double> sorted, std::size_t span) {
  double total = 0;
  for (std::size_t k = 0; k < sorted.size(); ++k) total += log_spacing(sorted, k, span);
  return total / sorted.size();
}

double entropy_of(std::span<const double> values) {
  Array<double> sorted(values.begin(), values.end());
  sort_values(sorted);
  return spacing_entropy(spread_ties(sorted), std::max(1.0, std::sqrt(sorted.size()) / 2));
}

double moment(std::span<const double> values, int power) {
  double total = 0;
  for (const double value : values) {
    double term = value;
    for (int k = 1; k < power; ++k) term *= value;
    total += term;
  }
  return total / values.size();
}

double mixture_negentropy(double a, std::span<const double> x, double b, std::span<const double> y,
                          std::size_t rows) {
  // log cosh u = |u| + log(1 + exp(-2|u|)) - log 2, and one logarithm serves a long product.
  constexpr std::size_t kRun = 512 * Batch::kSize;
  double even = 0;
  double odd = 0;
  for (std::size_t start = 0; start < x.size(); start += kRun) {
    Batch sizes = 0;
    Batch product = 1;
    for (std::size_t i = start; i < std::min(x.size(), start + kRun); i += Batch::kSize) {
      const Batch u = scaled_sum(Batch(x, i), a, b * Batch(y, i));
      const Batch size = abs(u);
      sizes = sizes + size;
      product = product * (exp(-2 * size) + 1);
      odd += dot(u, exp(-0.5 * (u * u)));
    }
    even += dot(sizes + log(product), 1);
  }
  even = (even - x.size() * std::numbers::ln2) / rows - 0.37457;
  odd /= rows;
  return 79.047 * even * even + 7.4129 * odd * odd;
}

double negentropy(std::span<const double> standardised) {
  Array<double> padded(block_count(standardised.size(), Batch::kSize) * Batch::kSize, 0.0);
  std::ranges::copy(standardised, padded.begin());
  return mixture_negentropy(1, padded, 0, padded, standardised.size());
}

// 2 E|X - Z| - E|Z - Z'| - E|X - X'|, where E|x - Z| = x erf(x / √2) + 2 φ(x).
double distance_from_gaussian(std::span<const double> sorted) {
  using std::numbers::inv_sqrtpi;
  using std::numbers::sqrt2;
  const double n = sorted.size();
  double total = 0;
  for (std::size_t k = 0; k < sorted.size(); ++k) {
    const double x = sorted[k];
    total += x * std::erf(x / sqrt2) + sqrt2 * inv_sqrtpi * std::exp(-x * x / 2);
    total -= x * (2.0 * k + 1 - n) / n;
  }
  return 2 * total / n - 2 * inv_sqrtpi;
}

}  // namespace causant::direction
