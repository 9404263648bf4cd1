#include "jobs/monitor/bank.hpp"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "jobs/monitor/bank.cpp"
#include <hwy/foreach_target.h>

#include "numeric/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE {

// As Watch::deviations(), reading the bank in the order that it was written.
void advance_watches(const double* bank, const double* features, double rate, double* averages,
                     std::span<double> scores) {
  using namespace monitor;
  for (std::size_t watch = 0; watch < scores.size(); watch += kLanes) {
    const double* cell = bank + abreast_start(watch, kWatchNumbers);
    const auto next = [&]() HWY_ATTR { return load(std::exchange(cell, cell + kAbreast)); };
    const std::size_t start = abreast_start(watch);
    Pack raw[kFeatures];
    Pack white[kFeatures];
    Pack length = splat(0);
#pragma GCC unroll 9
    for (std::size_t i = 0; i < kFeatures; ++i)
      raw[i] = load(features + start + i * kAbreast) - next();
#pragma GCC unroll 9
    for (std::size_t i = 0; i < kFeatures; ++i) {
      white[i] = next() * raw[0];
#pragma GCC unroll 9
      for (std::size_t j = 1; j <= i; ++j) white[i] += next() * raw[j];
      length += white[i] * white[i];
    }
    const Pack longest = next();
    const Pack shrink = hn::Sqrt(longest / hn::Max(length, longest));
    Pack score = splat(0);
#pragma GCC unroll 9
    for (std::size_t i = 0; i < kFeatures; ++i) {
      double* place = averages + start + i * kAbreast;
      // The tiny term keeps a decaying average from subnormal numbers, which are slow.
      const Pack deviation = white[i] * shrink - next() + splat(1e-100);
      const Pack average = load(place) + splat(rate) * (deviation - load(place));
      store(average, place);
      score += average * average;
    }
    store_some(score * next(), &scores[watch], scores.size() - watch);
  }
}

}  // namespace causant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace causant {

void monitor::advance_all(std::span<const double> bank, std::span<const double> features,
                          double rate, std::span<double> averages, std::span<double> scores) {
  CAUSANT_DISPATCH(advance_watches)
  (bank.data(), features.data(), rate, averages.data(), scores);
}

Array<double> monitor::bank_of(std::span<const Watch> watches) {
  // Highway asks the system about the processor at its first use, which must not be a row's.
  advance_all({}, {}, 0, {}, {});
  Array<double> bank(abreast_size(watches.size(), kWatchNumbers), 1.0);
  for (std::size_t k = 0; k < watches.size(); ++k) {
    const Watch& watch = watches[k];
    std::size_t at = abreast_start(k, kWatchNumbers);
    for (const std::span<const double> numbers : {std::span<const double>(watch.means),
                                                  {watch.whitener},
                                                  {&watch.longest, 1},
                                                  {watch.offsets},
                                                  {&watch.weight, 1}}) {
      for (const double number : numbers) bank[std::exchange(at, at + kAbreast)] = number;
    }
  }
  return bank;
}

}  // namespace causant
#endif
