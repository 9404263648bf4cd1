// One point's distances to all others under the maximum norm. With few rows, many columns or many
// neighbours, these vector loops beat a tree.
#pragma once

#include <span>

namespace causant {

// Every list here has such a length. Pad coordinates with infinity.
inline std::size_t scan_length(std::size_t rows) { return (rows + 7) / 8 * 8; }

// widened = max(distances, |coordinates - centre|), which may be in place.
void widen_distances(std::span<const double> distances, std::span<const double> coordinates,
                     double centre, std::span<double> widened);

std::size_t count_at_most(std::span<const double> distances, double radius);

// The k-th smallest distance, counting from 1; it must be finite. A good `guess`, and the number of
// `dimensions` (2 or more), only make it quicker.
double kth_distance(std::span<const double> distances, std::size_t k, double guess,
                    double dimensions);

}  // namespace causant
