#include "dependence/conditional/kernel/set_basis.hpp"

#include <algorithm>
#include <map>
#include <numbers>

#include "base/random.hpp"
#include "dependence/conditional/kernel/waves.hpp"
#include "numeric/blas.hpp"
#include "numeric/vector_math.hpp"

namespace causant {

SetBasis::SetBasis(ColumnBases columns, BasisSize size, const Context& context)
    : columns_(std::move(columns)) {
  // So that the random features do not depend on the order in which the columns were given.
  std::ranges::stable_sort(columns_, {}, [](const auto& column) { return column->signature(); });
  RidgePrior prior;
  add_polynomial(size.terms, prior);
  add_main_effects(size.terms, prior);
  add_interactions(size.terms, prior);
  if (columns_.size() > 1 && !is_complete()) {
    add_random_features(size.random_features, prior, context);
  }
  const auto fill_block = [this](std::size_t begin, View block) { fill(begin, block); };
  moments_ = Moments::of(rows(), prior.size(), fill_block, context);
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
  const auto share = static_cast<std::size_t>(0.4 * budget / columns_.size());
  for (const auto& column : columns_) {
    MainEffect effect{prior.size(), column->size(), column->is_categorical()};
    if (effect.is_categorical) {
      for (std::size_t k = 0; k < effect.size; ++k) prior.add(1.0 / effect.size, k == 0);
    } else {
      effect.size = std::min(effect.size, std::max<std::size_t>(share, 3));
      add_wave_priors(effect.size, 1, prior);
    }
    main_effects_.push_back(effect);
  }
}

void SetBasis::add_interactions(std::size_t budget, RidgePrior& prior) {
  const std::size_t kHighestDegree = 10;
  first_interaction_ = prior.size();
  interactions_ =
      choose_interactions(main_effects_, kHighestDegree, budget - std::min(budget, prior.size()));
  // One group for each set of columns and band of degrees.
  std::map<std::pair<std::vector<std::size_t>, int>, std::size_t> groups;
  for (const Interaction& term : interactions_) {
    const int band = (term.degree > 2) + (term.degree > 4) + (term.degree > 7);
    const auto group = groups.try_emplace({term.columns, band}, prior.group_count()).first;
    prior.add_to(group->second, 1 * std::pow(term.degree, -4) / term.cells);
  }
}

void SetBasis::add_random_features(std::size_t count, RidgePrior& prior, const Context& context) {
  if (count == 0) return;
  std::vector<double> input_scales;
  for (const MainEffect& effect : main_effects_) {
    const std::size_t inputs = effect.is_categorical ? effect.size : 1;
    for (std::size_t k = 0; k < inputs; ++k) {
      random_inputs_.push_back(effect.first_term + k);
      input_scales.push_back(std::numbers::inv_pi / std::sqrt(inputs * columns_.size()));
    }
  }
  RandomStream random(context.seed(), "rcot features");
  frequencies_ = Matrix(random_inputs_.size(), count);
  for (std::size_t k = 0; k < count; ++k) {
    for (std::size_t j = 0; j < input_scales.size(); ++j) {
      frequencies_(j, k) = 2 * input_scales[j] * random.normal();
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
  if (!phases_.empty()) fill_random_features(block.column_range(0, term + phases_.size()));
}

void SetBasis::fill_random_features(View block) const {
  for (std::size_t k = 0; k < phases_.size(); ++k) {
    const std::span<double> out = block.column(block.columns - phases_.size() + k);
    std::ranges::fill(out, 0.0);
    for (std::size_t j = 0; j < random_inputs_.size(); ++j) {
      add_scaled(block.column(random_inputs_[j]), frequencies_(j, k), out);
    }
    cosines_of_half_turns(out, phases_[k], std::numbers::sqrt2);
  }
}

std::size_t SetBasis::bytes() const {
  // The columns count too, since this keeps them alive after their own cache lets them go.
  std::size_t total = 2 * moments_.products.bytes();
  for (const auto& column : columns_) total += column->bytes();
  return total;
}

}  // namespace causant
