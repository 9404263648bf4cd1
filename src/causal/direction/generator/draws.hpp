// The random distributions and curves that the recipes are made of.
#pragma once

#include "base/random.hpp"

namespace causant::direction {

using Draws = Array<double>;

class Dice {
 public:
  Dice(RandomStream random, std::size_t rows) : random_(random), rows_(rows) {}

  std::size_t rows() const { return rows_; }
  double normal() { return random_.normal(); }
  double between(double low, double high) { return low + (high - low) * random_.uniform(); }
  double log_between(double low, double high);
  // From `low` to `high`, both included.
  int integer(int low, int high) { return low + static_cast<int>(random_.below(high - low + 1)); }
  bool chance(double probability) { return random_.uniform() < probability; }
  double sign() { return chance(0.5) ? 1 : -1; }
  // An index, with chances in proportion to the weights.
  std::size_t pick(std::span<const double> weights);
  std::size_t pick(std::initializer_list<double> weights) { return pick(std::span(weights)); }

  // draw(), once for each row.
  template <class Draw>
  Draws each(const Draw& draw) {
    Draws values(rows_);
    for (double& value : values) value = draw();
    return values;
  }

  // Samples, each standardised, of a distribution that is itself drawn at random.
  Draws gaussian();
  Draws uniform();
  Draws heavy_tailed();
  Draws skewed();
  // Means of deviation `spread`; deviations |width * N(0, 1) + least_width|.
  Draws mixture(int components, double spread, double width, double least_width);
  // A Gaussian through a random increasing curve, the nearer to straight the smaller `strength`.
  Draws warped(double strength);
  Draws discrete();
  // A season or a time of day: a sine of a uniform phase, and some noise.
  Draws cyclic();

 private:
  RandomStream random_;
  std::size_t rows_;
};

template <class Function>
Draws mapped(Draws values, const Function& function) {
  for (double& value : values) value = function(value);
  return values;
}

Draws standardised(Draws values);
// left + weight * right
Draws plus(Draws left, double weight, const Draws& right);
Draws times(Draws left, const Draws& right);

}  // namespace causant::direction
