// The table of direction methods.
#pragma once

#include <functional>

#include "base/context.hpp"
#include "base/method.hpp"
#include "base/result.hpp"
#include "base/settings.hpp"
#include "causal/direction/pair.hpp"

namespace causant::direction {

struct Finding {
  double score = 0;  // In [-1, 1], and positive when x causes y.
  Result details;    // The method's own keys.
};

// For a pair in which neither variable is constant. Any number of threads may share one.
using Finder = std::function<Finding(const Pair&, const Context&)>;

// What a score is: a contrast whose size means little, or twice a probability less one.
enum class Scores { contrasts, probabilities };

struct DirectionMethod : MethodInfo {
  Finder (*make)(const Settings&);
  Scores scores = Scores::contrasts;
  // Whether it takes a variable of more than two unordered categories.
  bool takes_labels = false;
};

// The first is the default.
const std::vector<DirectionMethod>& direction_methods();

// A finding with the keys forward_loss and backward_loss.
Finding finding_of_losses(double score, double forward, double backward);
// The same, scored by the contrast of two losses that are not negative.
Finding contrast_of_losses(double forward, double backward);
// The same, for losses in nats for each row: the score is the tanh of their difference.
Finding difference_of_losses(double forward, double backward);

}  // namespace causant::direction
