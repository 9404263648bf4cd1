#include "dependence/measures/best_pair.hpp"

#include <cmath>

namespace causant {

double Candidates::bytes() const {
  double total = 0;
  for (const auto& variable : each) total += variable->bytes();
  return total;
}

BestPair::BestPair(const Candidates& x, const Candidates& y, std::vector<Entry> entries)
    : entries_(std::move(entries)), x_(x), y_(y) {
  // Rounding must not decide between settings that give the same score.
  for (std::size_t k = 1; k < entries_.size(); ++k) {
    if (entries_[k].pair->score() - entries_[k].handicap > BestPair::score() + 1e-10) best_ = k;
  }
}

std::vector<double> BestPair::scores(std::span<const Pairing> pairings,
                                     const Context& context) const {
  std::vector<double> best(pairings.size(), -HUGE_VAL);
  for (const Entry& entry : entries_) {
    const std::vector<double> own = entry.pair->scores(pairings, context);
    for (std::size_t k = 0; k < own.size(); ++k)
      best[k] = std::max(best[k], own[k] - entry.handicap);
  }
  return best;
}

void BestPair::describe(Result& details) const {
  describe_side(*x_.each[best_], "x", details);
  describe_side(*y_.each[best_], "y", details);
}

}  // namespace causant
