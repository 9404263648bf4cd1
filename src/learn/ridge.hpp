// Ridge regression that learns a penalty for each group of terms from the marginal likelihood.
#pragma once

#include "base/context.hpp"
#include "numeric/moments.hpp"

namespace causant {

// Before any data, each term's coefficient has its own variance, in units of the noise's. The
// terms of one group are rescaled together.
struct RidgePrior {
  std::vector<double> variances;
  std::vector<std::size_t> groups;

  std::size_t size() const { return variances.size(); }
  // Adds a term to the last group, or with `starts_group` to a new one.
  void add(double variance, bool starts_group);
  void add_to(std::size_t group, double variance);
  std::size_t group_count() const;
  void scale(double factor);
};

// Centred sums of products over `count` rows. Targets share the prior; each has its own noise.
struct RidgeTargets {
  double count = 0;
  Matrix cross;                // Terms by targets.
  std::vector<double> totals;  // Each target's sum of squares.
};

// The last column of `moments`, as the one target of the others.
RidgeTargets last_as_target(const Moments& moments);

struct RidgeFit {
  Matrix coefficients;  // Terms by targets.
  double degrees = 0;   // The trace of the hat matrix.
  // Each target's squared residuals plus its penalty, as a share of its total.
  std::vector<double> unexplained;
  // The prior, one step nearer to the maximum of the marginal likelihood.
  RidgePrior improved;
};

// One prior on one set of terms, factorised for any targets.
class Ridge {
 public:
  Ridge() = default;
  // `gram` holds the centred sums of products of the terms.
  Ridge(ConstView gram, RidgePrior prior, const Context& context);

  // Reads the leading rows of `targets.cross`, one for each term.
  RidgeFit fit(const RidgeTargets& targets) const;
  const RidgePrior& prior() const { return prior_; }

 private:
  bool factorise(ConstView gram, double strongest, const Context& context);

  RidgePrior prior_;
  std::vector<std::size_t> terms_;  // Those whose prior lets them fit anything.
  std::vector<double> deviations_;  // S, their prior standard deviations.
  Matrix inverse_factor_;           // L⁻¹, where L Lᵀ = I + S gram S.
  std::vector<double> degrees_;     // Each term's share of the hat matrix's trace.
};

// The fit after `steps` improvements of the prior. A fixed count, unlike a test of convergence,
// keeps the fit a smooth function of the data.
RidgeFit fit_ridge(ConstView gram, const RidgeTargets& targets, RidgePrior prior, int steps,
                   const Context& context);

}  // namespace causant
