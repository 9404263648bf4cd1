// Regression on a conditioning set that learns both its penalties and some of its terms.
//
// What X's regression misses, times what Y's misses, looks like dependence, whereas fitting noise
// costs only a few degrees of freedom. So every choice here leans towards fitting too much.
#pragma once

#include "dependence/conditional/kernel/design.hpp"

namespace causant {

class AdaptiveRegression {
 public:
  AdaptiveRegression(const SetBasis& basis, const Context& context);

  Targets targets(Matrix centred) const { return design_.targets(std::move(centred)); }

  // The share of each target's variance that the set explains beyond chance. It tries no harder
  // once a share is `enough`.
  std::vector<double> explained(Targets& targets, double enough);

  // Adds the terms that the best predicted combination of the first `leading` targets calls for,
  // and fits all the targets. Later fits keep those terms.
  RidgeFit fit(Targets& targets, std::size_t leading);

  void for_each_fitted(const RidgeFit& fit, const Design::VisitFitted& visit) const {
    design_.for_each_fitted(fit.coefficients, visit);
  }

 private:
  void add_terms_for(std::span<const double> weights, Targets& targets);
  // The products that `pilot` calls for, whose priors it adds.
  ExtraTerms refinements(const RidgeFit& pilot);
  // Adds the plane waves that `fit`, of the combination `weights`, has missed. Returns the last
  // fit.
  RidgeFit add_plane_waves(std::span<const double> weights, RidgeFit fit, Targets& targets);
  Array<double> fitted_values(const RidgeFit& fit) const;
  // Adds `terms`, and `count` waves of the values if there are any.
  void add_waves_of(Array<double> values, std::size_t count, ExtraTerms terms, Targets& targets);
  // The prior that `fit` learned for its terms, then that of the ones added since.
  RidgePrior prior_after(const RidgeFit& fit) const;

  const SetBasis& basis_;
  const Context& context_;
  Design design_;
  RidgePrior prior_;
  bool has_fitted_ = false;
  bool seeks_plane_waves_;
  bool has_refined_columns_ = false;
  bool has_refined_pairs_ = false;
};

}  // namespace causant
