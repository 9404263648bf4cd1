// One tile's part in the product of a symmetric matrix with a few vectors.
#pragma once

#include "numeric/matrix.hpp"

namespace causant {

// The vectors are the rows of `block`, and their number is a multiple of this.
inline constexpr std::size_t kMirroredGroup = 4;

// sums += block (T + Tᵀ), where T is 0 but for `tile`, which starts at this row and column. Reading
// the tile once for both products lets the arithmetic hide the wait for memory.
void add_mirrored_product(ConstView tile, std::size_t top, std::size_t left, ConstView block,
                          View sums);

}  // namespace causant
