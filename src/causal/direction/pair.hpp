// Two variables as every direction method sees them: standardised, and sorted once each way.
// A method computes the same function of both samples and contrasts the two, so swapping the
// variables negates its score exactly and the order of the rows cannot matter.
#pragma once

#include <span>

#include "learn/spline.hpp"

namespace causant::direction {

// One hypothesis. The rows are in increasing order of the cause, then of the effect.
struct Sample {
  Array<double> cause;
  Array<double> effect;
  Array<Row> mirrored;      // Each row's place in the opposite sample.
  bool has_labels = false;  // Whether the cause holds codes of categories.

  std::size_t size() const { return cause.size(); }
};

struct Pair {
  Sample forward;   // x causes y.
  Sample backward;  // y causes x.

  // Finite numbers, as many of one as of the other.
  Pair(std::span<const double> x, std::span<const double> y);

  std::size_t size() const { return forward.size(); }
  bool has_constant() const;
};

// The rows dealt at random into blocks of about `rows` each, in the same way whichever variable is
// x. Each block lists places in the forward sample.
std::vector<Array<Row>> random_blocks(const Pair& pair, std::size_t rows, std::uint64_t seed);
Pair take_rows(const Pair& pair, std::span<const Row> rows);

// Both variables as standardised normal scores of their ranks.
Pair with_normal_margins(const Pair& pair);

// The effect less its least-squares line.
Array<double> linear_residuals(const Sample& sample);
// Whether residuals are those of an exact fit, and so have no shape or order worth reading.
bool is_rounding_error(std::span<const double> residuals);
bool fits_exactly(const Spline& spline, const Sample& sample);

// Whether the cause has more than two unordered categories.
bool is_nominal(const Sample& sample);

// In [-1, 1], and positive when the forward loss is the smaller. Losses are not negative.
double contrast(double forward_loss, double backward_loss);

}  // namespace causant::direction
