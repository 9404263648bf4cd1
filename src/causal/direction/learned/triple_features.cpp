#include "causal/direction/learned/triple_features.hpp"

#include <cmath>
#include <numbers>
#include <optional>

#include "base/parallel.hpp"
#include "causal/direction/pair.hpp"
#include "causal/direction/shape.hpp"
#include "numeric/ranks.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant::direction {
namespace {

constexpr std::size_t kWaveCount = TripleWaves::kMargin + TripleWaves::kJoint;

}  // namespace

TripleWaves::TripleWaves(RandomStream random) {
  for (std::size_t k = 0; k < kWaveCount; ++k) {
    const double scale = (k < kMargin ? 2 : 1) * (k % 2 == 0 ? 0.5 : 1.0) / std::numbers::pi;
    for (int j = 0; j < 3; ++j) numbers_.push_back(scale * random.normal());
    numbers_.push_back(2 * random.uniform());
  }
}

TripleWaves::TripleWaves(const Fields& saved)
    : numbers_(saved.numbers<double>("waves", 4 * kWaveCount)) {
  if (largest_magnitude(numbers_) > 1e6) fail_damaged("the waves of an embedding are too fast");
}

TripleFeatures::TripleFeatures(ConstView columns, const TripleWaves& waves, const Context& context)
    : columns_(columns), waves_(waves), margins_(columns.columns) {
  const std::size_t size = columns.columns;
  context.require_memory(
      size * (16.0 * size * size + 72.0 * columns.rows * (1 + context.threads())),
      concat("comparing every triple of ", size, " columns"), "use fewer columns");
  regressions_.resize(size * size);
  partials_.resize(size * size * size);
  std::vector<RankWaves> ranks;
  for (std::size_t j = 0; j < size; ++j) {
    const std::span<const double> values = columns.column(j);
    ranks.emplace_back(values);
    for (std::size_t k = 0; k < TripleWaves::kMargin; ++k) {
      const double* wave = waves.wave(k);
      margins_[j].push_back(sum_of_cosines(values, wave[0], values, 0, wave[3]) / values.size());
    }
    margins_[j].push_back(entropy_of(values));
  }
  parallel_for(context, size, [&](std::size_t cause) { regress_on(cause, ranks, context); });
}

void TripleFeatures::regress_on(std::size_t cause, const std::vector<RankWaves>& ranks,
                                const Context& context) {
  const std::size_t size = columns_.columns;
  const std::size_t rows = columns_.rows;
  const SortedColumn sorted = sort_column(columns_.column(cause));
  std::optional<Spline> spline;
  if (sorted.values.front() < sorted.values.back()) {
    spline.emplace(sorted.values, Spline::intervals_for(rows));
  }
  std::vector<std::optional<RankWaves>> noises(size);
  Array<double> targets(rows);
  for (std::size_t effect = 0; effect < size; ++effect) {
    if (effect == cause) continue;
    context.check_cancel();
    Array<double> noise(columns_.column(effect).begin(), columns_.column(effect).end());
    if (spline && largest_magnitude(noise) > 0) {
      for (std::size_t k = 0; k < rows; ++k) targets[k] = noise[sorted.order[k]];
      const Array<double> fitted = spline->smooth(targets).values;
      for (std::size_t k = 0; k < rows; ++k) noise[sorted.order[k]] -= fitted[k];
      if (is_rounding_error(noise)) std::ranges::fill(noise, 0);
    }
    Regression& found = regressions_[cause * size + effect];
    found.log_variance = std::log(dot(noise, noise) / rows + 1e-4);
    found.plain = ranks[cause].dependence(ranks[effect]);
    found.noise = ranks[cause].dependence(noises[effect].emplace(noise));
    standardise(noise);
    found.entropy = entropy_of(noise);
    for (std::size_t other = 0; other < effect; ++other) {
      if (other == cause) continue;
      partials_[place_of(other, effect, cause)] = noises[other]->dependence(*noises[effect]);
    }
  }
}

void TripleFeatures::add_hypothesis(std::size_t x, std::size_t y, std::size_t third,
                                    std::vector<double>& features) const {
  const std::size_t rows = columns_.rows;
  features.insert(features.end(), margins_[x].begin(), margins_[x].end());
  Array<double> partial(rows);
  for (std::size_t k = TripleWaves::kMargin; k < kWaveCount; ++k) {
    const double* wave = waves_.wave(k);
    std::ranges::fill(partial, wave[3]);
    add_scaled(columns_.column(third), wave[2], partial);
    add_scaled(columns_.column(y), wave[1], partial);
    features.push_back(sum_of_cosines(columns_.column(x), wave[0], partial, 1, 0) / rows);
  }
  const auto add = [&](Dependence dependence) {
    features.push_back(std::log(dependence.coarse + 0.5));
    features.push_back(std::log(dependence.fine + 0.5));
  };
  add(regression(x, y).plain);
  add(regression(x, third).plain);
  add(partials_[place_of(x, y, third)]);
  add(partials_[place_of(x, third, y)]);
  for (const Regression& fit : {regression(x, y), regression(x, third), regression(third, x)}) {
    add(fit.noise);
    features.push_back(fit.log_variance);
    features.push_back(fit.entropy);
  }
  // The loss of an additive-noise model of each edge at x, against that of its reverse.
  const auto loss = [&](std::size_t cause, std::size_t effect) {
    const Regression& fit = regression(cause, effect);
    return margins_[cause].back() + fit.entropy + fit.log_variance / 2;
  };
  for (const std::size_t other : {y, third}) {
    features.push_back(std::tanh(4 * (loss(x, other) - loss(other, x))));
  }
  features.push_back(
      std::tanh(8 * (regression(x, y).log_variance - regression(y, x).log_variance)));
  features.push_back(margins_[third].back());
  features.push_back(std::log(rows));
}

std::vector<double> TripleFeatures::of(std::size_t x, std::size_t y, std::size_t third) const {
  std::vector<double> features;
  features.reserve(2 * kCount);
  add_hypothesis(x, y, third, features);
  add_hypothesis(y, x, third, features);
  return features;
}

}  // namespace causant::direction
