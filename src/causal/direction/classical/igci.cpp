#include "causal/direction/classical/igci.hpp"

#include <cmath>

#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant::direction {
namespace {

// Each distinct cause, how often it occurs, and its mean effect.
struct Level {
  double cause;
  double count;
  double effect;
};

std::vector<Level> distinct_levels(const Sample& sample) {
  std::vector<Level> levels;
  for_each_run(sample.cause, [&](std::size_t begin, std::size_t end) {
    const double count = end - begin;
    const double total = sum(std::span(sample.effect).subspan(begin, end - begin));
    levels.push_back({sample.cause[begin], count, total / count});
  });
  return levels;
}

// The mean of log |slope| between neighbouring levels, leaving out the flat steps.
double mean_log_slope(const std::vector<Level>& levels) {
  // Means of tied rows that differ by less are equal but for rounding.
  constexpr double kFlat = 1e-12;
  double total = 0;
  double weight = 0;
  for (std::size_t k = 1; k < levels.size(); ++k) {
    const double rise = std::abs(levels[k].effect - levels[k - 1].effect);
    if (rise < kFlat) continue;
    const double count = levels[k].count + levels[k - 1].count;
    total += count * std::log(rise / (levels[k].cause - levels[k - 1].cause));
    weight += count;
  }
  return weight > 0 ? total / weight : 0;
}

// The 1-spacing estimate on the distinct values: ψ(m) - ψ(1) + the mean log gap.
double gap_entropy(const std::vector<Level>& levels) {
  double harmonic = 0;
  double total = 0;
  for (std::size_t k = 1; k < levels.size(); ++k) {
    harmonic += 1.0 / k;
    total += std::log(levels[k].cause - levels[k - 1].cause);
  }
  return harmonic + total / (levels.size() - 1);
}

Finder igci_finder(const Settings& settings) {
  const bool by_slope = settings.text("estimator") == "slope";
  const bool is_uniform = settings.text("reference") == "uniform";
  return [=](const Pair& pair, const Context& /*context*/) {
    const auto log_scale = [&](const Sample& sample) {
      return is_uniform ? std::log(sample.cause.back() - sample.cause.front()) : 0;
    };
    const auto loss = [&](const Sample& sample, const Sample& opposite) {
      const std::vector<Level> levels = distinct_levels(sample);
      if (by_slope) return mean_log_slope(levels) + (log_scale(sample) - log_scale(opposite));
      return log_scale(sample) - gap_entropy(levels);
    };
    return difference_of_losses(loss(pair.forward, pair.backward),
                                loss(pair.backward, pair.forward));
  };
}

}  // namespace

DirectionMethod igci_method() {
  return {{"igci",
           "Information-geometric inference, for nearly deterministic relations.",
           {choice_option("estimator", {"entropy", "slope"},
                          "Compare the margins' entropies, or the mean log slopes."),
            choice_option("reference", {"uniform", "gaussian"},
                          "The reference measure: scale by the range, or by the deviation.")}},
          igci_finder};
}

}  // namespace causant::direction
