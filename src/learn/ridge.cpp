#include "learn/ridge.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "numeric/triangular.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

// Bounds on the signal that the prior expects of a term, over the noise. Below, the term fits next
// to nothing and is left out; above, collinear terms would break the factorisation.
constexpr double kWeakest = 0.1;
constexpr double kStrongest = 1e11;

// At the maximum of the marginal likelihood, a group's squared weights equal its degrees of
// freedom.
struct GroupEvidence {
  double squared_weights = 0;
  double degrees = 0;
  double squared_degrees = 0;

  // Fisher scoring, exact for a group of like terms that is orthogonal to the others. Correlated
  // groups would overshoot together, so it stays near MacKay's safer step, the plain ratio.
  double step() const {
    if (squared_degrees <= 0) return 1;
    const double ratio = squared_weights / degrees;
    return std::clamp(1 + (squared_weights - degrees) / squared_degrees, ratio / 4, ratio * 3);
  }
};

}  // namespace

void RidgePrior::add(double variance, bool starts_group) {
  add_to(starts_group ? group_count() : groups.back(), variance);
}

void RidgePrior::add_to(std::size_t group, double variance) {
  variances.push_back(variance);
  groups.push_back(group);
}

std::size_t RidgePrior::group_count() const {
  return groups.empty() ? 0 : std::ranges::max(groups) + 1;
}

void RidgePrior::scale(double factor) { shift_and_scale(variances, 0, factor); }

RidgeTargets last_as_target(const Moments& moments) {
  const std::size_t last = moments.means.size() - 1;
  return {moments.count,
          Matrix(moments.products.view().column_range(last, last + 1)),
          {moments.products(last, last)}};
}

Ridge::Ridge(ConstView gram, RidgePrior prior, const Context& context) : prior_(std::move(prior)) {
  context.check_cancel();
  for (std::size_t j = 0; j < prior_.size(); ++j) {
    if (prior_.variances[j] * gram(j, j) >= kWeakest) terms_.push_back(j);
  }
  // Rounding can leave `gram` a little indefinite, which a heavier penalty covers.
  if (!factorise(gram, kStrongest, context) && !factorise(gram, kStrongest / 1e5, context)) {
    fail(Status::numerical, "a ridge regression on ", terms_.size(), " terms is singular");
  }
  for (std::size_t j = 0; j < terms_.size(); ++j) {
    degrees_.push_back(1 - dot(inverse_factor_.column(j), inverse_factor_.column(j)));
  }
}

bool Ridge::factorise(ConstView gram, double strongest, const Context& context) {
  deviations_.clear();
  for (const std::size_t term : terms_) {
    double& variance = prior_.variances[term];
    variance = std::min(variance, strongest / gram(term, term));
    deviations_.push_back(std::sqrt(variance));
  }
  inverse_factor_ = Matrix(terms_.size(), terms_.size(), 0.0);
  for (std::size_t j = 0; j < terms_.size(); ++j) {
    const std::span<const double> source = gram.column(terms_[j]);
    const std::span<double> target = inverse_factor_.column(j);
    for (std::size_t i = j; i < terms_.size(); ++i) {
      target[i] = source[terms_[i]] * deviations_[i] * deviations_[j];
    }
    target[j] += 1;
  }
  return invert_cholesky_factor(inverse_factor_, context);
}

RidgeFit Ridge::fit(const RidgeTargets& targets) const {
  RidgeFit fit{Matrix(prior_.size(), targets.totals.size(), 0.0), sum(degrees_), {}, prior_};
  std::vector<GroupEvidence> evidence(prior_.group_count());
  Array<double> weights(terms_.size());
  Array<double> whitened(terms_.size());
  for (std::size_t k = 0; k < targets.totals.size(); ++k) {
    const double total = targets.totals[k];
    fit.unexplained.push_back(0);
    if (total <= 0) continue;
    for (std::size_t j = 0; j < terms_.size(); ++j) {
      weights[j] = targets.cross(terms_[j], k) * deviations_[j];
    }
    multiply_vector(inverse_factor_, Op::plain, weights, whitened);
    multiply_vector(inverse_factor_, Op::transposed, whitened, weights);
    fit.unexplained[k] = std::max(1 - dot(whitened, whitened) / total, 1e-14);
    const double noise = fit.unexplained[k] * total / (targets.count - 1);
    for (std::size_t j = 0; j < terms_.size(); ++j) {
      fit.coefficients(terms_[j], k) = weights[j] * deviations_[j];
      GroupEvidence& group = evidence[prior_.groups[terms_[j]]];
      group.squared_weights += weights[j] * weights[j] / noise;
      group.degrees += degrees_[j];
      group.squared_degrees += degrees_[j] * degrees_[j];
    }
  }
  for (std::size_t j = 0; j < prior_.size(); ++j) {
    fit.improved.variances[j] *= evidence[prior_.groups[j]].step();
  }
  return fit;
}

RidgeFit fit_ridge(ConstView gram, const RidgeTargets& targets, RidgePrior prior, int steps,
                   const Context& context) {
  RidgeFit fit = Ridge(gram, std::move(prior), context).fit(targets);
  for (int step = 0; step < steps; ++step) {
    fit = Ridge(gram, std::move(fit.improved), context).fit(targets);
  }
  return fit;
}

}  // namespace causant
