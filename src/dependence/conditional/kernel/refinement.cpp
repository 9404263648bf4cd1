#include "dependence/conditional/kernel/refinement.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace causant {
namespace {

constexpr std::size_t kMostRefined = 3;

// A column, or a pair of them. Its signal is in units of the noise.
struct Candidate {
  MainEffect a;
  MainEffect b;
  double signal = 0;
  double plain_signal = 0;
  std::size_t highest_degree = 0;
};

void keep_strongest(std::vector<Candidate>& candidates, double least_signal) {
  std::erase_if(candidates, [&](const Candidate& each) { return each.signal < least_signal; });
  std::ranges::sort(candidates, std::greater(), &Candidate::signal);
  candidates.resize(std::min(candidates.size(), kMostRefined));
}

std::vector<Candidate> numeric_pairs(const SetBasis& basis, const RidgeFit& pilot) {
  std::map<std::vector<std::size_t>, Candidate> by_columns;
  for (std::size_t k = 0; k < basis.interactions().size(); ++k) {
    const Interaction& product = basis.interactions()[k];
    const MainEffect& a = basis.main_effects()[product.columns.front()];
    const MainEffect& b = basis.main_effects()[product.columns.back()];
    if (product.columns.size() > 2 || a.is_categorical || b.is_categorical) continue;
    Candidate& pair = by_columns.try_emplace(product.columns, Candidate{a, b}).first->second;
    pair.highest_degree = product.degree;
    const std::size_t term = basis.first_interaction() + k;
    const double signal = std::pow(pilot.coefficients(term, 0), 2) /
                          (basis.pilot().prior().variances[term] * pilot.unexplained[0]);
    // The plain product counts only until degree 4 can tell whether there is more to it.
    if (product.degree == 2) pair.plain_signal = signal;
    if (product.degree == 4) pair.signal -= std::exchange(pair.plain_signal, 0);
    pair.signal += signal;
  }
  std::vector<Candidate> pairs;
  pairs.reserve(by_columns.size());
  for (const auto& [columns, pair] : by_columns) pairs.push_back(pair);
  return pairs;
}

}  // namespace

bool refine_rough_columns(const SetBasis& basis, const RidgeFit& pilot, ExtraTerms& terms,
                          RidgePrior& prior) {
  constexpr double kLeastSignal = 4;
  constexpr std::size_t kPlenty = 32;
  std::vector<Candidate> columns;
  for (std::size_t j = 0; j < basis.columns().size(); ++j) {
    const MainEffect& effect = basis.main_effects()[j];
    if (effect.size >= kPlenty || 2 * effect.size > basis.columns()[j]->size()) continue;
    const auto waves = std::span(pilot.improved.variances).subspan(effect.first_term, effect.size);
    const double highest = std::ranges::max(waves.subspan(2 * effect.size / 3));
    columns.push_back({effect, effect, highest * basis.rows()});
  }
  keep_strongest(columns, kLeastSignal);
  for (const Candidate& column : columns) {
    // T_m T_k = (T_m+k + T_m-k) / 2, so these products double the degree.
    const MainEffect& effect = column.a;
    for (std::size_t k = 0; k < effect.size; ++k) {
      terms.products.emplace_back(effect.first_term + effect.size - 1, effect.first_term + k);
      prior.add(2.0 / basis.rows(), k == 0 || k == effect.size / 2);
    }
  }
  return !columns.empty();
}

bool refine_interacting_pairs(const SetBasis& basis, const RidgeFit& pilot, ExtraTerms& terms,
                              RidgePrior& prior) {
  // The strongest pair gets the benefit of the doubt.
  constexpr double kLeastSignal = 4;
  constexpr double kClearSignal = 12;
  constexpr std::size_t kHighestDegree = 9;
  std::vector<Candidate> pairs = numeric_pairs(basis, pilot);
  keep_strongest(pairs, kLeastSignal);
  while (pairs.size() > 1 && pairs.back().signal < kClearSignal) pairs.pop_back();
  for (const auto& [a, b, signal, plain_signal, highest_degree] : pairs) {
    for (std::size_t degree = highest_degree + 1; degree <= kHighestDegree; ++degree) {
      const std::size_t group = prior.group_count();
      for (std::size_t in_a = 1; in_a < degree && in_a <= a.size; ++in_a) {
        if (degree - in_a > b.size) continue;
        terms.products.emplace_back(a.first_term + in_a - 1, b.first_term + degree - in_a - 1);
        prior.add_to(group, std::max(2 * std::pow(degree, -4), 0.5 / basis.rows()));
      }
    }
  }
  return !pairs.empty();
}

}  // namespace causant
