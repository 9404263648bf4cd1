// A pair whose pairings share no work, so that each is scored from the start.
#pragma once

#include "dependence/measure.hpp"

namespace causant {

class RecomputedPair : public Pair {
 public:
  std::vector<double> scores(std::span<const Pairing> pairings,
                             const Context& context) const final {
    std::vector<double> found(pairings.size());
    for (std::size_t k = 0; k < found.size(); ++k) {
      context.check_cancel();
      found[k] = score_under(pairings[k], context);
    }
    return found;
  }

 private:
  virtual double score_under(Pairing pairing, const Context& context) const = 0;
};

}  // namespace causant
