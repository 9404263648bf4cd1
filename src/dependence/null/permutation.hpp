// The permutation null: how many to draw, and the p-value that they give.
#pragma once

#include <cmath>
#include <functional>

#include "base/context.hpp"
#include "base/settings.hpp"
#include "dependence/null/shuffler.hpp"
#include "kernel/pairing.hpp"

namespace causant {

// permutations and stop_after.
OptionSpecs permutation_options();

struct PermutationCount {
  std::size_t most;
  // Stops once this many have reached the score; 0 means never.
  std::size_t enough;

  // Without the option `permutations`, it draws up to `usual` and stops early.
  static PermutationCount of(const Settings& settings, std::size_t usual = 999);
};

struct Draws {
  // The scores of `count` replicates from `first`. Many threads call it at once.
  std::function<std::vector<double>(std::size_t first, std::size_t count)> scores;
  std::size_t batch_size = 8;
  // The error of a score near 0, where cancellation outweighs its relative one.
  double rounding = 0;

  // Of the shuffler's pairings. It must outlive them.
  static Draws of(const Shuffler& shuffler,
                  std::function<std::vector<double>(std::span<const Pairing>)> scores,
                  std::size_t batch_size, const Context& context);

  std::vector<double> in_parallel(std::size_t first, std::size_t count,
                                  const Context& context) const;
};

struct PermutationTail {
  double p;
  std::size_t drawn;
};

// A score that differs by rounding alone is a tie, and ties count.
inline bool reaches(double permuted, double score, double rounding = 0) {
  return permuted >= score - (1e-9 * std::abs(score) + rounding);
}

// p = (1 + those that reach the score) / (1 + most) or, on stopping early, enough / drawn (Besag
// and Clifford). Both are valid.
PermutationTail permutation_tail(double score, const Draws& draws, PermutationCount count,
                                 const Context& context);

}  // namespace causant
