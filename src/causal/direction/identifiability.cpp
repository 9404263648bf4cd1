#include "causal/direction/identifiability.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/random.hpp"
#include "causal/direction/rank_waves.hpp"
#include "numeric/ranks.hpp"
#include "numeric/scaling.hpp"

namespace causant::direction {
namespace {

constexpr std::array kFactorials{1.0, 1.0, 2.0, 6.0, 24.0};

std::array<double, 5> hermite_polynomials(double x) {
  const double square = x * x;
  return {1, x, square - 1, x * (square - 3), square * (square - 6) + 3};
}

bool looks_linear_gaussian(const Sample& sample, const RankWaves& cause) {
  Array<double> residuals = linear_residuals(sample);
  if (is_rounding_error(residuals))
    return gaussian_moments_p_value(sample.cause, {}) > kGaussianLevel;
  standardise(residuals);
  return gaussian_moments_p_value(sample.cause, residuals) > kGaussianLevel &&
         cause.p_value(RankWaves(residuals)) > kGaussianLevel;
}

// Spreads rounded values over their step, and standardises them. False if none are tied.
bool dither(std::span<double> values, RandomStream& random) {
  Array<double> sorted(values.begin(), values.end());
  sort_values(sorted);
  double step = HUGE_VAL;
  bool has_ties = false;
  for (std::size_t k = 1; k < sorted.size(); ++k) {
    has_ties |= sorted[k] == sorted[k - 1];
    if (sorted[k] > sorted[k - 1]) step = std::min(step, sorted[k] - sorted[k - 1]);
  }
  if (!has_ties) return false;
  for (double& value : values) value += step * (random.uniform() - 0.5);
  standardise(values);
  return true;
}

// The lattice of rounded values makes even Gaussian residuals depend on the cause.
bool looks_like_rounded_gaussian(Sample sample) {
  RandomStream random(0, "dither");
  const bool has_tied_cause = dither(sample.cause, random);
  const bool has_tied_effect = dither(sample.effect, random);
  return (has_tied_cause || has_tied_effect) &&
         looks_linear_gaussian(sample, RankWaves(sample.cause));
}

}  // namespace

double gaussian_moments_p_value(std::span<const double> first, std::span<const double> second) {
  std::array<std::array<double, 5>, 2> sums{};
  for (std::size_t row = 0; row < first.size(); ++row) {
    const std::array<double, 5> a = hermite_polynomials(first[row]);
    const std::array<double, 5> b = hermite_polynomials(second.empty() ? 0 : second[row]);
    for (int degree = 3; degree <= 4; ++degree) {
      for (int k = 0; k <= degree; ++k) sums[degree - 3][k] += a[degree - k] * b[k];
    }
  }
  double least = 1;
  for (int degree = 3; degree <= 4; ++degree) {
    const int terms = second.empty() ? 1 : degree + 1;
    double statistic = 0;
    for (int k = 0; k < terms; ++k) {
      const double sum = sums[degree - 3][k];
      statistic += sum * sum / (first.size() * kFactorials[degree - k] * kFactorials[k]);
    }
    least = std::min(least, chi_square_tail(statistic, terms).p);
  }
  return least;
}

const char* obstacle_of(const Pair& pair) {
  // Rounding could make the two ways round differ, so both are asked.
  bool is_independent = true;
  bool is_gaussian = true;
  for (const Sample* sample : {&pair.forward, &pair.backward}) {
    const RankWaves cause(sample->cause);
    is_independent = is_independent && cause.p_value(RankWaves(sample->effect)) > kDependenceLevel;
    is_gaussian = is_gaussian &&
                  (looks_linear_gaussian(*sample, cause) || looks_like_rounded_gaussian(*sample));
  }
  if (is_independent) return kIndependent;
  return is_gaussian ? kLinearGaussian : nullptr;
}

}  // namespace causant::direction
