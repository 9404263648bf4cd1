// Statistics of a two-way table in each stratum, summed over the strata.
#pragma once

#include "numeric/grouping.hpp"

namespace causant {

// The usual rule for trusting the χ² null.
inline constexpr std::size_t kRowsPerCell = 5;

struct Contingency {
  double pearson = 0;           // Σ (O - E)² / E
  double likelihood_ratio = 0;  // 2 Σ O log(O / E)
  // Σ (rows - 1)(columns - 1), counting in each stratum only the rows and columns that occur.
  std::size_t degrees = 0;
  // The cells and the observations of the strata that add degrees of freedom.
  std::size_t cells = 0;
  std::size_t observations = 0;
};

// Time and memory grow with the number of rows, never with the number of possible cells.
Contingency contingency(Grouping x, Grouping y, Grouping strata);

}  // namespace causant
