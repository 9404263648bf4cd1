#include "dependence/conditional/kernel/adaptive_regression.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "dependence/conditional/kernel/refinement.hpp"
#include "dependence/conditional/kernel/single_index.hpp"
#include "dependence/conditional/kernel/waves.hpp"
#include "numeric/blas.hpp"
#include "numeric/lapack.hpp"

namespace causant {
namespace {

// Where less than this share is explained, the set's own terms follow the target closely enough.
constexpr double kWorthRefining = 0.07;
// The final prior is this many times wider than the one that predicts best.
constexpr double kUndersmoothing = 5;
constexpr int kMostRounds = 5;
constexpr std::size_t kIndexWaves = 16;
constexpr std::size_t kMeanWaves = 14;
constexpr std::size_t kMostPlaneWaves = 4;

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

bool has_halved(const std::vector<double>& before, const std::vector<double>& after) {
  return !std::ranges::equal(before, after, [](double a, double b) { return b >= a / 2; });
}

// Whether two unlike fits agree so well that what they miss would bias the test by under a tenth
// of a standard error. Chance alone parts them by about 15/n, so this takes over 20,000 rows.
bool both_reach_the_noise(double unexplained, double other_unexplained, double rows) {
  return std::abs(unexplained / other_unexplained - 1) + 15 / rows < 0.1 / std::sqrt(rows);
}

// Whether the target is a function of the index alone, and so smooth a one that the last waves of
// `fit` found too little to bias the test.
bool has_resolved(const SingleIndex& index, const RidgeFit& fit, double rows) {
  constexpr double kAlike = 1.02;
  return index.unexplained < kAlike * fit.unexplained[0] &&
         fit.improved.variances.back() < 0.02 / std::sqrt(rows);
}

}  // namespace

AdaptiveRegression::AdaptiveRegression(const SetBasis& basis, const Context& context)
    : basis_(basis),
      context_(context),
      design_(basis, context),
      prior_(basis.pilot().prior()),
      seeks_plane_waves_(basis.is_thorough() && basis.numeric().size() > 1 &&
                         !basis.is_complete()) {}

std::vector<double> AdaptiveRegression::explained(Targets& targets, double enough) {
  std::vector<double> shares(targets.values.columns());
  const auto largest_share = [&](const RidgeFit& fit) {
    for (std::size_t k = 0; k < shares.size(); ++k) {
      shares[k] = explained_beyond_chance(fit, k, basis_.rows());
    }
    return std::ranges::max(shares);
  };
  const RidgeFit pilot = basis_.pilot().fit(targets.moments);
  const double share = largest_share(pilot);
  if (share >= enough) return shares;
  // The pilot expects smooth functions, and finds only a part of a rough one.
  if (share > kWorthRefining) {
    const RidgeFit fit =
        fit_ridge(design_.gram(), targets.moments, prior_after(pilot), 0, context_);
    if (largest_share(fit) >= enough) return shares;
  }
  std::vector<double> last(shares.size());
  last.back() = 1;
  const std::size_t size = design_.size();
  const RidgeFit fit =
      add_plane_waves(last, basis_.pilot().fit(targets.combined(last).moments), targets);
  if (design_.size() > size) {
    largest_share(fit_ridge(design_.gram(), targets.moments, fit.improved, 0, context_));
  }
  return shares;
}

RidgeFit AdaptiveRegression::fit(Targets& targets, std::size_t leading) {
  const RidgeFit pilot = basis_.pilot().fit(targets.moments);
  add_terms_for(best_predicted(targets, pilot, leading), targets);
  RidgeFit fit = fit_ridge(design_.gram(), targets.moments, prior_after(pilot), 0, context_);
  // Terms were dropped against the noise as it then seemed. While that keeps falling, they get
  // another hearing.
  std::vector<double> before = pilot.unexplained;
  for (int round = 0; round < kMostRounds && has_halved(before, fit.unexplained); ++round) {
    before = fit.unexplained;
    std::ranges::transform(fit.improved.variances, prior_.variances, fit.improved.variances.begin(),
                           [](double learned, double first) { return std::max(learned, first); });
    fit = fit_ridge(design_.gram(), targets.moments, std::move(fit.improved), 1, context_);
  }
  has_fitted_ = true;
  fit.improved.scale(kUndersmoothing);
  return Ridge(design_.gram(), std::move(fit.improved), context_).fit(targets.moments);
}

void AdaptiveRegression::add_terms_for(std::span<const double> weights, Targets& targets) {
  const double n = basis_.rows();
  const Targets lead = targets.combined(weights);
  const RidgeFit pilot = basis_.pilot().fit(lead.moments);
  double explained = explained_beyond_chance(pilot, 0, n);
  SingleIndex index = find_single_index(basis_, lead.values.cells(), lead.moments, context_);
  if (explained > kWorthRefining && both_reach_the_noise(index.unexplained, 1 - explained, n))
    return;

  const std::size_t old_size = design_.size();
  if (basis_.is_thorough() || index.values.empty()) {
    ExtraTerms products = explained > kWorthRefining ? refinements(pilot) : ExtraTerms();
    add_waves_of(std::move(index.values), kIndexWaves, std::move(products), targets);
  } else {
    // The index often accounts for all that looked rough, which saves the costliest terms.
    add_waves_of(std::move(index.values), kIndexWaves, {}, targets);
    if (explained > kWorthRefining) {
      design_.add(refinements(fit_ridge(design_.gram(), targets.combined(weights).moments, prior_,
                                        0, context_)),
                  targets);
    }
  }

  // Functions of the fitted mean: a link around it, a sharper step, or a spread that follows it.
  // They also fit the noise in that mean again, which costs power, so the signal must stand above
  // it: less far in a second fit, whose signal is a spread and so likely to have a cusp.
  const double least = std::clamp((has_fitted_ ? 3 : 7) / std::sqrt(n), kWorthRefining, 0.5);
  if (explained < least && !seeks_plane_waves_) return;
  if (basis_.is_complete()) return;
  RidgeFit fit =
      fit_ridge(design_.gram(), targets.combined(weights).moments, prior_after(pilot), 1, context_);
  if (!basis_.is_thorough() && design_.size() > old_size && has_resolved(index, fit, n)) return;
  const std::size_t size = design_.size();
  fit = add_plane_waves(weights, std::move(fit), targets);
  if (design_.size() > size) explained = explained_beyond_chance(fit, 0, n);
  if (explained >= least) add_waves_of(fitted_values(fit), kMeanWaves, {}, targets);
}

ExtraTerms AdaptiveRegression::refinements(const RidgeFit& pilot) {
  ExtraTerms products;
  has_refined_columns_ =
      has_refined_columns_ || refine_rough_columns(basis_, pilot, products, prior_);
  has_refined_pairs_ =
      has_refined_pairs_ || refine_interacting_pairs(basis_, pilot, products, prior_);
  return products;
}

RidgeFit AdaptiveRegression::add_plane_waves(std::span<const double> weights, RidgeFit fit,
                                             Targets& targets) {
  if (!std::exchange(seeks_plane_waves_, false)) return fit;
  const std::size_t width = basis_.numeric().size();
  // Together they may take a quarter of the rows.
  const std::size_t most = std::min(kMostPlaneWaves, basis_.rows() / 4 / plane_wave_terms(width));
  for (std::size_t wave = 0; wave < most; ++wave) {
    Array<double> residuals = fitted_values(fit);
    multiply_vector(targets.values, Op::plain, weights, residuals, 1, -1);
    std::vector<double> frequency = find_plane_wave(basis_, residuals, context_);
    if (frequency.empty()) break;
    add_plane_wave_priors(width, prior_);
    design_.add({.frequency = std::move(frequency)}, targets);
    fit =
        fit_ridge(design_.gram(), targets.combined(weights).moments, prior_after(fit), 1, context_);
  }
  return fit;
}

Array<double> AdaptiveRegression::fitted_values(const RidgeFit& fit) const {
  Array<double> values(basis_.rows());
  for_each_fitted(fit, [&](std::size_t begin, ConstView fitted) {
    std::ranges::copy(fitted.column(0), &values[begin]);
  });
  return values;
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

RidgePrior AdaptiveRegression::prior_after(const RidgeFit& fit) const {
  RidgePrior prior = prior_;
  std::ranges::copy(fit.improved.variances, prior.variances.begin());
  return prior;
}

}  // namespace causant
