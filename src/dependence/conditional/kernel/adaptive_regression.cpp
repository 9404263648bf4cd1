#include "dependence/conditional/kernel/adaptive_regression.hpp"

#include <algorithm>
#include <map>

#include "dependence/conditional/kernel/single_index.hpp"
#include "dependence/conditional/kernel/waves.hpp"
#include "numeric/blas.hpp"
#include "numeric/lapack.hpp"

namespace causant {
namespace {

// Where less than this share is explained, the set's own terms follow the target closely enough.
constexpr auto kWorthRefining = 0.1;
// The final prior is this many times wider than the one that predicts best.
constexpr auto kUndersmoothing = 5;

double explained_beyond_chance(const RidgeFit& fit, std::size_t target, double rows) {
  return 1 - fit.unexplained[target] / (1 - fit.degrees / rows);
}

// The unit weights of the leading targets whose combination has the most variance explained.
std::vector<double> best_predicted(const Targets& targets, const RidgeFit& pilot,
                                   std::size_t leading) {
  const ConstView cross = targets.moments.cross.view().row_range(0, pilot.coefficients.rows());
  const Eigensystem system = symmetric_eigensystem(cross_product(
      cross.column_range(0, leading), pilot.coefficients.view().column_range(0, leading)));
  std::vector<double> weights(targets.values.columns());
  std::ranges::copy(system.vectors.column(0), weights.begin());
  return weights;
}

struct PairEvidence {
  double signal = 0;  // Its terms' squared coefficients, in units of their prior variances.
  std::size_t highest_degree = 0;
};

}  // namespace

AdaptiveRegression::AdaptiveRegression(const SetBasis& basis, const Context& context)
    : basis_(basis), context_(context), design_(basis, context), prior_(basis.pilot().prior()) {}

std::vector<double> AdaptiveRegression::explained(const Targets& targets) const {
  const RidgeFit pilot = basis_.pilot().fit(targets.moments);
  std::vector<double> shares(targets.values.columns());
  for (std::size_t k = 0; k < shares.size(); ++k) {
    shares[k] = explained_beyond_chance(pilot, k, basis_.rows());
  }
  return shares;
}

RidgeFit AdaptiveRegression::fit(Targets& targets, std::size_t leading) {
  const RidgeFit pilot = basis_.pilot().fit(targets.moments);
  const std::vector<double> weights = best_predicted(targets, pilot, leading);
  const Targets lead = targets.combined(weights);
  const RidgeFit lead_pilot = basis_.pilot().fit(lead.moments);
  const bool is_strong = explained_beyond_chance(lead_pilot, 0, basis_.rows()) > kWorthRefining;

  ExtraTerms products;
  if (is_strong) refine_strongest_pair(lead_pilot, products);
  add_waves_of(find_single_index(basis_, lead.values.cells(), lead.moments, context_), 16,
               std::move(products), targets);
  if (is_strong && basis_.columns().size() > 0 && !basis_.is_complete()) {
    // Functions of the fitted mean: an unknown link around it, or a spread that follows it.
    const RidgeFit mean = fit_ridge(design_.gram(), targets.combined(weights).moments,
                                    prior_after(lead_pilot), 1, context_);
    Array<double> fitted(basis_.rows(), 0.0);
    design_.add_fitted(mean.coefficients, 1, {fitted.data(), fitted.size(), 1, fitted.size()});
    add_waves_of(std::move(fitted), 14, {}, targets);
  }

  RidgeFit fit = fit_ridge(design_.gram(), targets.moments, prior_after(pilot), 0, context_);
  // A nearly exact fit needs more steps, to let its penalties fall far enough.
  if (std::ranges::max(fit.unexplained) < 0.003) {
    fit = fit_ridge(design_.gram(), targets.moments, std::move(fit.improved), 3, context_);
  }
  fit.improved.scale(kUndersmoothing);
  return Ridge(design_.gram(), std::move(fit.improved), context_).fit(targets.moments);
}

void AdaptiveRegression::refine_strongest_pair(const RidgeFit& pilot, ExtraTerms& terms) {
  const double kLeastSignal = 4;
  const std::size_t kHighestDegree = 9;
  const std::vector<MainEffect>& effects = basis_.main_effects();
  std::map<std::pair<std::size_t, std::size_t>, PairEvidence> pairs;
  std::size_t term = basis_.first_interaction();
  for (const Interaction& product : basis_.interactions()) {
    const double coefficient = pilot.coefficients(term, 0);
    const double variance = prior_.variances[term++] * pilot.unexplained[0];
    const std::size_t a = product.columns.front();
    const std::size_t b = product.columns.back();
    if (product.columns.size() > 2 || effects[a].is_categorical || effects[b].is_categorical)
      continue;
    PairEvidence& pair = pairs[{a, b}];
    pair.highest_degree = product.degree;
    if (product.degree > 2) pair.signal += coefficient * coefficient / variance;
  }
  const auto strongest =
      std::ranges::max_element(pairs, {}, [](const auto& pair) { return pair.second.signal; });
  if (has_refined_pair_ || pairs.empty() || strongest->second.signal < kLeastSignal) return;
  has_refined_pair_ = true;
  const MainEffect& a = effects[strongest->first.first];
  const MainEffect& b = effects[strongest->first.second];
  for (std::size_t degree = strongest->second.highest_degree + 1; degree <= kHighestDegree;
       ++degree) {
    const std::size_t group = prior_.group_count();
    for (std::size_t in_a = 1; in_a < degree && in_a <= a.size; ++in_a) {
      if (degree - in_a > b.size) continue;
      terms.products.emplace_back(a.first_term + in_a - 1, b.first_term + degree - in_a - 1);
      prior_.add_to(group, 2 * std::pow(degree, -4));
    }
  }
}

void AdaptiveRegression::add_waves_of(Array<double> values, std::size_t count, ExtraTerms terms,
                                      Targets& targets) {
  if (!values.empty()) {
    terms.coordinates = wave_coordinates(std::move(values));
    terms.waves = std::min(count, basis_.rows() / 8);
    add_wave_priors(terms.waves, 8, prior_);
  }
  design_.add(std::move(terms), targets);
}

RidgePrior AdaptiveRegression::prior_after(const RidgeFit& pilot) const {
  RidgePrior prior = prior_;
  std::ranges::copy(pilot.improved.variances, prior.variances.begin());
  return prior;
}

}  // namespace causant
