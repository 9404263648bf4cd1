// Fitting one watch to the reference.
#pragma once

#include "base/context.hpp"
#include "jobs/monitor/watch.hpp"

namespace causant::monitor {

struct Tuning {
  double window;
  double rarity;  // -log of the chance, roughly, with which one window of one watch may alarm.
};

struct FittedWatch {
  std::vector<Features> deviations;  // Of each reference row.
  // Weighs them as if the rows were independent. Where they are not, the watch's weight is less.
  double plain_weight = 0;
  bool is_serial = false;
};

// Fills in a watch that has its columns, from their readings in time order. Weights make all
// watches about equally prone to a false alarm.
FittedWatch fit_watch(Watch& watch, std::span<const Reading> first, std::span<const Reading> second,
                      const Tuning& tuning, const Context& context);

}  // namespace causant::monitor
