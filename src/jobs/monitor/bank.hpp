// All watches side by side, so that vector instructions advance eight at a time.
#pragma once

#include "base/parallel.hpp"
#include "jobs/monitor/watch.hpp"

namespace causant::monitor {

inline constexpr std::size_t kAbreast = 8;
// Its means, whitener, longest length, offsets and weight.
inline constexpr std::size_t kWatchNumbers = 2 * kFeatures + kFeatures * (kFeatures + 1) / 2 + 2;

// A list with so many numbers for each watch holds, for each eight watches, their first numbers,
// then their second, and so on. These give its length, and where a watch's first number is.
inline std::size_t abreast_size(std::size_t watches, std::size_t numbers = kFeatures) {
  return block_count(watches, kAbreast) * kAbreast * numbers;
}
inline std::size_t abreast_start(std::size_t watch, std::size_t numbers = kFeatures) {
  return watch / kAbreast * kAbreast * numbers + watch % kAbreast;
}

// What the watches have learnt, in that layout.
Array<double> bank_of(std::span<const Watch> watches);

// Moves each watch's average by the deviations of its features, and writes its score. The bits are
// the same with any instruction set.
void advance_all(std::span<const double> bank, std::span<const double> features, double rate,
                 std::span<double> averages, std::span<double> scores);

}  // namespace causant::monitor
