// Which row of y goes with each row of x: the data's own pairing, or a permuted one.
#pragma once

#include <span>

#include "base/array.hpp"

namespace causant {

// Empty for the data's own.
using Pairing = std::span<const Row>;

inline Row partner(Pairing pairing, Row row) { return pairing.empty() ? row : pairing[row]; }

// The pairing of y's rows with x's.
inline Array<Row> reversed(Pairing pairing) {
  Array<Row> inverse(pairing.size());
  for (std::size_t row = 0; row < pairing.size(); ++row) inverse[pairing[row]] = row;
  return inverse;
}

}  // namespace causant
