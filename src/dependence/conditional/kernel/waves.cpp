#include "dependence/conditional/kernel/waves.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <optional>

#include "numeric/distributions.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

struct Warp {
  double centre;
  double width;

  // Halving first keeps the difference of two huge values finite.
  double operator()(double x) const {
    const double ratio = std::clamp((x / 2 - centre / 2) / width * 2, -1e150, 1e150);
    return std::copysign(std::log(std::abs(ratio) + std::sqrt(ratio * ratio + 1)), ratio);
  }
};

// Order statistics evenly spaced in their normal scores, from the least to the greatest.
struct Probe {
  std::vector<double> values;
  std::vector<double> scores;

  explicit Probe(std::span<const double> sorted) {
    constexpr int kHalf = 16;
    const double n = sorted.size();
    const double reach = normal_quantile(0.5 / n);
    for (int k = -kHalf; k <= kHalf; ++k) {
      const auto from_end =
          static_cast<std::size_t>(normal_tail(-reach * std::abs(k) / kHalf).p * n);
      values.push_back(sorted[k <= 0 ? from_end : sorted.size() - 1 - from_end]);
      const auto ties = std::ranges::equal_range(sorted, values.back());
      scores.push_back(normal_quantile(((ties.begin() - sorted.begin()) + ties.size() / 2.0) / n));
    }
    standardise(scores);
  }

  // One minus the correlation of the warped values with the scores.
  template <class Map>
  double misfit(const Map& map) const {
    std::vector<double> warped(values.size());
    std::ranges::transform(values, warped.begin(), map);
    standardise(warped);
    return 1 - dot(warped, scores) / scores.size();
  }
};

// Empty when the values are about as near to normal as any warp makes them.
std::optional<Warp> best_warp(std::span<const double> sorted) {
  constexpr double kWorthwhile = 0.015;
  const Probe probe(sorted);
  double least_misfit = probe.misfit(std::identity()) - kWorthwhile;
  std::optional<Warp> best;
  for (const double centre : {sorted[sorted.size() / 2], sorted.front(), sorted.back()}) {
    // Widths are distances to other order statistics, so they suit any weight of tail.
    for (const double value : probe.values) {
      const Warp warp{centre, std::abs(value / 2 - centre / 2)};
      if (warp.width == 0 || least_misfit <= 0) continue;
      const double misfit = probe.misfit(warp);
      // The margin keeps rounding from choosing between equals.
      if (misfit < least_misfit - 1e-6) {
        least_misfit = misfit;
        best = warp;
      }
    }
  }
  return best;
}

}  // namespace

Array<double> wave_coordinates(Array<double> values) {
  standardise(values);
  for (double& value : values) value = squash(value);
  const auto [low, high] = std::ranges::minmax(values);
  shift_and_scale(values, -(low + high) / 2, high > low ? 2 / (high - low) : 0);
  return values;
}

Array<double> warped_wave_coordinates(std::span<const double> values,
                                      std::span<const double> sorted) {
  Array<double> warped(values.begin(), values.end());
  if (const auto warp = best_warp(sorted)) std::ranges::transform(values, warped.begin(), *warp);
  return wave_coordinates(std::move(warped));
}

void add_wave_priors(std::size_t count, double variance, RidgePrior& prior) {
  for (std::size_t degree = 1; degree <= count; ++degree) {
    prior.add(variance / (degree * degree * degree), degree != 2 && std::has_single_bit(degree));
  }
}

}  // namespace causant
