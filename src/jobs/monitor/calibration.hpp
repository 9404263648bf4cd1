// The threshold that gives a mean time to a false alarm, on streams of resampled reference rows.
#pragma once

#include "base/context.hpp"
#include "base/random.hpp"
#include "jobs/monitor/watch_fit.hpp"

namespace causant::monitor {

// The weighted deviations of some reference rows, laid out so that a simulated row is one pass of
// vector instructions.
class Rehearsal {
 public:
  // Refuses if it needs more than the memory limit.
  Rehearsal(std::size_t watches, std::size_t reference_rows, double window, const Context& context);

  // Different watches may be added from different threads.
  void add(std::size_t watch, const FittedWatch& fitted);

  // For the largest score of all watches. It follows excursions of that score, and at each of a
  // series of levels multiplies those that reach it (multilevel splitting). So the work grows with
  // the logarithm of `mean_time`.
  double threshold(double mean_time, const Context& context) const;

 private:
  using Averages = std::vector<float>;
  // An excursion, from its first row above a level.
  struct Start {
    Averages averages;
    float score = 0;
  };
  struct Levels {
    float floor;  // At which an excursion ends.
    float entry;  // Above which it begins.
  };

  float step(Averages& averages, RandomStream& random) const;
  Averages settled(RandomStream& random) const;
  Levels usual_levels(const Context& context) const;
  // Returns the rows for each excursion.
  double collect(Levels levels, std::vector<Start>& starts, const Context& context) const;
  // Until it ends or passes `ceiling`. Returns its highest score.
  float follow(Start& excursion, float floor, float ceiling, RandomStream random) const;

  double window_;
  std::size_t width_;
  std::size_t excursions_;
  Array<Row> rows_;
  Array<float> pool_;
};

}  // namespace causant::monitor
