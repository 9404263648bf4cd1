// What stands for two variables in the context of a third.
#pragma once

#include "base/context.hpp"
#include "base/model/fields.hpp"
#include "base/random.hpp"
#include "causal/direction/rank_waves.hpp"

namespace causant::direction {

// The random cosines of a kernel mean embedding: of one margin, and of three variables jointly.
class TripleWaves {
 public:
  static constexpr std::size_t kMargin = 8;
  static constexpr std::size_t kJoint = 24;

  explicit TripleWaves(RandomStream random);
  explicit TripleWaves(const Fields& saved);

  const std::vector<double>& numbers() const { return numbers_; }
  // Three frequencies and a phase, in half turns. The margin's waves come first.
  const double* wave(std::size_t k) const { return &numbers_[4 * k]; }

 private:
  std::vector<double> numbers_;
};

// Any triple of some standardised columns. The embeddings of Lopez-Paz (2016, section 7.8) are
// joined by the sizes of cross-covariance embeddings, before and after regressions on each column:
// a network would need far more examples to compute those from random features.
class TripleFeatures {
 public:
  // For one hypothesis. Saved classifiers depend on their meaning and order.
  static constexpr std::size_t kCount = TripleWaves::kMargin + TripleWaves::kJoint + 26;

  // A column of zeros stands for no context. `columns` and `waves` must outlive it.
  TripleFeatures(ConstView columns, const TripleWaves& waves, const Context& context);

  // Those of x causing y, then those of y causing x.
  std::vector<double> of(std::size_t x, std::size_t y, std::size_t third) const;

 private:
  using Dependence = RankWaves::Dependence;
  // Of an effect on a cause.
  struct Regression {
    Dependence plain{};
    Dependence noise{};  // Of the residuals on the cause.
    double log_variance = 0;
    double entropy = 0;
  };

  void regress_on(std::size_t cause, const std::vector<RankWaves>& ranks, const Context& context);
  void add_hypothesis(std::size_t x, std::size_t y, std::size_t third,
                      std::vector<double>& features) const;
  const Regression& regression(std::size_t cause, std::size_t effect) const {
    return regressions_[cause * columns_.columns + effect];
  }
  std::size_t place_of(std::size_t a, std::size_t b, std::size_t given) const {
    return (given * columns_.columns + std::min(a, b)) * columns_.columns + std::max(a, b);
  }

  ConstView columns_;
  const TripleWaves& waves_;
  std::vector<std::vector<double>> margins_;
  std::vector<Regression> regressions_;
  std::vector<Dependence> partials_;
};

}  // namespace causant::direction
