// The permutation null. The draws depend on the seed and on the two margins alone: not on the order
// of the rows, nor on which variable is x.
#pragma once

#include "dependence/measure.hpp"

namespace causant {

struct PermutationTail {
  double p;
  std::size_t drawn;
};

// Draws `most` permutations: p = (1 + those that reach the score) / (1 + most). With `enough` > 0
// it stops once that many have, and p = enough / drawn (Besag and Clifford), which is also valid.
PermutationTail permutation_tail(const Pair& pair, const Table& x, const Table& y, std::size_t most,
                                 std::size_t enough, const Context& context);

}  // namespace causant
