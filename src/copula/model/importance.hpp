// Adaptive importance sampling, for conditions that cannot be met exactly.
//
// The uniforms of the weighing steps become normal scores, and pilot runs fit a normal distribution
// to those that carry the weight, tempering the weights while few do. One row in eight keeps the
// plain distribution, which bounds every weight.
#pragma once

#include "base/context.hpp"
#include "copula/model/conditioned.hpp"
#include "copula/model/uniforms.hpp"
#include "numeric/matrix.hpp"

namespace causant::copula {

// Rows in blocks that the threads share.
inline constexpr std::size_t kBlockRows = 16 * Batch::kSize;

struct Weights {
  // Fails if all are 0.
  explicit Weights(Array<double> logs);

  Array<double> shares;  // They sum to 1.
  double log_mean;
  double relative_error;  // Of the mean.
  double effective_size;
};

// Below this effective size, errors cannot be trusted, and a warning says so.
inline constexpr double kFewEffective = 200;
void check_effective_size(double size, Result& notes);

class Importance {
 public:
  // Runs the pilots, unless the conditions are met exactly.
  Importance(const Conditioned& conditioned, const Context& context, std::size_t pilot_rows = 4096);

  // The uniforms of the numbered draws, by step. Returns the log of what that adds to their
  // weights.
  Batch uniforms(const RowNumbers& rows, std::span<Batch> by_step) const {
    return propose("draws", rows, by_step);
  }

  // Takes `steps` steps for each of `count` draws. visit(begin, levels) sees each batch, on any
  // thread.
  using Visit = std::function<void(std::size_t begin, std::span<const Batch> levels)>;
  Weights run(std::size_t count, std::size_t steps, const Visit& visit = {}) const;

 private:
  Batch propose(std::string_view purpose, const RowNumbers& rows, std::span<Batch> by_step) const;
  // Returns whether the weights needed no tempering.
  bool adapt(int round, std::size_t rows);

  const Conditioned& conditioned_;
  const Context& context_;
  std::vector<double> mean_;
  Matrix factor_;  // Of the covariance; lower triangular.
};

// The distribution of weighted values.
class WeightedValues {
 public:
  WeightedValues(std::span<const double> values, const Weights& weights);

  double quantile(double level) const;

 private:
  Array<double> sorted_;
  Array<double> cumulative_;
};

}  // namespace causant::copula
