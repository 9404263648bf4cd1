#include "dependence/conditional/kernel/set_basis.hpp"

#include <algorithm>
#include <map>
#include <numbers>

#include "base/random.hpp"
#include "dependence/conditional/kernel/waves.hpp"
#include "numeric/narrow_products.hpp"
#include "numeric/vector_math.hpp"

namespace causant {

SetBasis::SetBasis(ColumnBases columns, BasisSize size, const Context& context)
    : columns_(std::move(columns)), is_thorough_(size.is_thorough) {
  // So that the random features do not depend on the order in which the columns were given.
  std::multimap<double, ColumnBases::value_type> by_signature;
  for (const auto& column : columns_) by_signature.emplace(column->signature(), column);
  std::ranges::transform(by_signature, columns_.begin(), [](auto& entry) { return entry.second; });
  RidgePrior prior;
  add_polynomial(size.terms, prior);
  add_main_effects(size.terms, prior);
  add_interactions(size.terms, prior);
  if (columns_.size() > 1 && !is_complete()) {
    add_random_features(size.random_features, prior, context);
  }
  const auto fill_block = [this](std::size_t begin, View block) { fill(begin, block); };
  moments_ = Moments::of(rows(), prior.size(), fill_block, context);
  constexpr double kLeastSignal = 0.3;
  // A term that the prior rules out could never show that it is needed.
  for (double& variance : prior.variances) variance = std::max(variance, kLeastSignal / rows());
  pilot_ = Ridge(moments_.products, std::move(prior), context);
}

// Waves flatten in the tails, where a line or a parabola must go on.
void SetBasis::add_polynomial(std::size_t budget, RidgePrior& prior) {
  for (const auto& column : columns_) {
    if (column->is_categorical() || column->distinct() == 2) continue;
    numeric_.push_back(column);
    prior.add(1, true);
  }
  const std::size_t pairs = numeric_.size() * (numeric_.size() + 1) / 2;
  quadratic_terms_ = pairs <= budget / 6 ? pairs : 0;
  for (std::size_t k = 0; k < quadratic_terms_; ++k) prior.add(0.05, true);
}

void SetBasis::add_main_effects(std::size_t budget, RidgePrior& prior) {
  const std::size_t width = columns_.size();
  // Two fifths of the terms, and more of a small basis.
  const std::size_t total = std::max(budget * 2 / 5, std::min<std::size_t>(42, budget * 3 / 5));
  const std::size_t fewest = width <= 50 ? 6 : 2;
  const std::size_t waves = width == 1 ? budget : std::max(total / width, fewest);
  for (const auto& column : columns_) {
    MainEffect effect{prior.size(), column->size(), column->is_categorical()};
    if (effect.is_categorical) {
      for (std::size_t k = 0; k < effect.size; ++k) prior.add(1.0 / effect.size, k == 0);
    } else {
      effect.size = std::min(effect.size, waves);
      add_wave_priors(effect.size, 1, prior);
    }
    main_effects_.push_back(effect);
  }
}

void SetBasis::add_interactions(std::size_t budget, RidgePrior& prior) {
  constexpr std::size_t kHighestDegree = 10;
  first_interaction_ = prior.size();
  interactions_ =
      choose_interactions(main_effects_, kHighestDegree, budget - std::min(budget, prior.size()));
  // One group for each set of columns and band of degrees.
  std::map<std::pair<std::vector<std::size_t>, int>, std::size_t> groups;
  for (const Interaction& term : interactions_) {
    const int band = (term.degree > 2) + (term.degree > 4) + (term.degree > 7);
    const auto group = groups.try_emplace({term.columns, band}, prior.group_count()).first;
    prior.add_to(group->second, std::pow(term.degree, -4) / term.cells);
  }
}

void SetBasis::add_random_features(std::size_t count, RidgePrior& prior, const Context& context) {
  if (count == 0) return;
  constexpr double kFrequency = 2 / std::numbers::pi;
  RandomStream random(context.seed(), "rcot features");
  frequencies_ = Matrix(first_interaction_, count, 0.0);
  for (std::size_t k = 0; k < count; ++k) {
    // A column enters by its first wave, or by all its contrasts.
    for (const MainEffect& effect : main_effects_) {
      const std::size_t inputs = effect.is_categorical ? effect.size : 1;
      const double deviation = kFrequency / std::sqrt(inputs * columns_.size());
      for (std::size_t j = 0; j < inputs; ++j) {
        frequencies_(effect.first_term + j, k) = deviation * random.normal();
      }
    }
    phases_.push_back(2 * random.uniform());
    prior.add(0.1 / count, k == 0);
  }
}

bool SetBasis::is_complete() const {
  double cells = 1;
  double terms = 1 + interactions_.size();
  for (std::size_t j = 0; j < columns_.size(); ++j) {
    cells *= columns_[j]->distinct();
    terms += main_effects_[j].size;
  }
  return terms == cells;
}

void SetBasis::fill(std::size_t begin, View block) const {
  std::size_t term = 0;
  for (const auto& column : numeric_) {
    std::copy_n(&column->standardised()[begin], block.rows, block.column(term++).begin());
  }
  for (std::size_t a = 0; quadratic_terms_ > 0 && a < numeric_.size(); ++a) {
    for (std::size_t b = 0; b <= a; ++b) {
      multiply_elements(block.column(a), block.column(b), block.column(term++));
    }
  }
  for (std::size_t j = 0; j < columns_.size(); ++j) {
    columns_[j]->fill(begin, block.column_range(term, term + main_effects_[j].size));
    term += main_effects_[j].size;
  }
  for (const Interaction& interaction : interactions_) {
    const std::span<double> out = block.column(term++);
    std::span<const double> so_far = block.column(interaction.terms.front());
    for (std::size_t k = 1; k < interaction.terms.size(); ++k, so_far = out) {
      multiply_elements(so_far, block.column(interaction.terms[k]), out);
    }
  }
  if (phases_.empty()) return;
  const View angles = block.column_range(term, term + phases_.size());
  for (std::size_t k = 0; k < angles.columns; ++k) std::ranges::fill(angles.column(k), 0.0);
  add_product(block.column_range(0, frequencies_.rows()), frequencies_, angles);
  for (std::size_t k = 0; k < angles.columns; ++k) {
    cosines_of_half_turns(angles.column(k), phases_[k], std::numbers::sqrt2);
  }
}

std::size_t SetBasis::bytes() const {
  // The columns count too, since this keeps them alive after their own cache lets them go.
  std::size_t total = 2 * moments_.products.bytes();
  for (const auto& column : columns_) total += column->bytes();
  return total;
}

}  // namespace causant
