#include "dependence/conditional/kernel/residuals.hpp"

#include <algorithm>
#include <cmath>

#include "dependence/conditional/kernel/adaptive_regression.hpp"
#include "numeric/blas.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

// A fit is exact when it leaves less than this share of the variance.
constexpr double kExact = 1e-12;

// Given Z, X and h(X) - m(Z) hold the same information. Where Z explains most of X, the features
// of X are sharp functions of Z, which no regression follows; those of the residual are not.
// Returns no features if the fit is exact.
Features features_of_innovation(const TargetColumn& column, AdaptiveRegression& regression,
                                double& degrees, const Context& context) {
  // With many ties it is the residual that would be the sharp function.
  const double kFewTies = 0.05;
  const double kMostlyExplained = 0.4;
  if (column.scores.empty() || column.basis->tie_chance() > kFewTies) {
    return column.features(context);
  }
  // h is the identity or the normal scores, whichever Z predicts better.
  Matrix forms(column.scores.size(), 2);
  std::ranges::copy(column.basis->standardised(), forms.column(0).begin());
  std::ranges::copy(column.scores, forms.column(1).begin());
  standardise(forms.column(1));
  Targets target = regression.targets(std::move(forms));
  const std::vector<double> shares = regression.explained(target);
  if (std::ranges::max(shares) < kMostlyExplained) return column.features(context);
  const double raw = shares[0] >= shares[1];
  target = target.combined(std::vector{raw, 1 - raw});

  const RidgeFit fit = regression.fit(target, 1);
  degrees = std::max(degrees, fit.degrees);
  regression.add_fitted(fit.coefficients, -1, target.values);
  const double variance = squared_norm(target.values) / target.moments.count;
  if (variance < kExact) return {};
  // Repeated rows must stay tied, whatever rounding did to their residuals.
  return score_features(normal_scores_to(1e-11, target.values.cells(), context), context);
}

// Appends Σ weight · feature², centred, and returns its mean.
double append_energy(Features& features) {
  const std::size_t n = features.values.rows();
  features.values.resize_columns(features.size() + 1);
  const std::span<double> energy = features.values.column(features.size());
  double mean = 0;
  for (double w : features.weights) mean += std::pow(w, 1.5);
  std::ranges::fill(energy, -mean);
  for (std::size_t k = 0; k < features.size(); ++k) {
    add_squares(features.values.column(k), std::pow(features.weights[k], 1.5), energy);
  }
  // It is constant for equally frequent labels, and rounding is not to be fitted.
  if (dot(energy, energy) < kExact * n) std::ranges::fill(energy, 0.0);
  return mean;
}

// Subtracts the features' conditional means. Their conditional variance is the conditional mean of
// their energy, less the energy of those means.
void regress_features(AdaptiveRegression& regression, Residuals& residuals) {
  Features& features = residuals.features;
  const std::size_t n = features.values.rows();
  const std::size_t size = features.size();
  const double mean_energy = append_energy(features);
  Targets targets = regression.targets(std::move(features.values));
  const RidgeFit fit = regression.fit(targets, size);
  residuals.degrees = std::max(residuals.degrees, fit.degrees);
  Matrix fitted(n, size + 1, 0.0);
  regression.add_fitted(fit.coefficients, 1, fitted);
  features.values = std::move(targets.values);
  features.values.resize_columns(size);

  Array<double>& variances = residuals.spreads;
  variances.assign(n, mean_energy);
  add_scaled(fitted.column(size), 1, variances);
  double mean_variance = 0;
  for (std::size_t k = 0; k < size; ++k) {
    const std::span<double> feature = features.values.column(k);
    add_squares(fitted.column(k), -std::pow(features.weights[k], 1.5), variances);
    add_scaled(fitted.column(k), -1, feature);
    mean_variance += std::pow(features.weights[k], 1.5) * dot(feature, feature) / n;
  }
  if (mean_variance < kExact) {
    residuals = {};
    return;
  }
  const double least = 0.02 * mean_variance;
  for (double& variance : variances) variance = std::max(variance, least);
  const double scale = n / sum(variances);
  for (double& variance : variances) variance = std::sqrt(variance * scale);
}

Residuals conditional_residuals(const TargetColumns& variable, const SetBasis& set,
                                const Context& context) {
  Residuals residuals;
  AdaptiveRegression shared(set, context);
  std::vector<Features> parts;
  for (const auto& column : variable) {
    const auto determines = [&](const auto& given) { return given->determines(*column->basis); };
    if (std::ranges::any_of(set.columns(), determines)) continue;
    // The terms found for a lone column serve its features too; a vector's would pile up.
    std::optional<AdaptiveRegression> own;
    AdaptiveRegression& regression = variable.size() == 1 ? shared : own.emplace(set, context);
    Features part = features_of_innovation(*column, regression, residuals.degrees, context);
    if (part.size() > 0) parts.push_back(std::move(part));
  }
  if (parts.empty()) return {};
  residuals.features = joint_features(std::move(parts), context);
  regress_features(shared, residuals);
  return residuals;
}

Residuals plain_residuals(const TargetColumns& variable, const Context& context) {
  std::vector<Features> parts;
  for (const auto& column : variable) parts.push_back(column->features(context));
  Residuals residuals;
  residuals.features = joint_features(std::move(parts), context);
  residuals.spreads.assign(residuals.features.values.rows(), 1);
  return residuals;
}

}  // namespace

std::size_t Residuals::bytes() const {
  return sizeof(*this) + features.values.bytes() + products.bytes() +
         spreads.size() * sizeof(double);
}

TargetColumn::TargetColumn(std::shared_ptr<const ColumnBasis> column, const Context& context)
    : basis(std::move(column)) {
  if (!basis->is_categorical()) scores = normal_scores_to(0, basis->column().values, context);
}

Features TargetColumn::features(const Context& context) const {
  return scores.empty() ? category_features(*basis) : score_features(scores, context);
}

Residuals residuals_of(const TargetColumns& variable, const SetBasis* set, const Context& context) {
  Residuals residuals =
      set ? conditional_residuals(variable, *set, context) : plain_residuals(variable, context);
  Features& features = residuals.features;
  for (std::size_t k = 0; k < features.size(); ++k) {
    shift_and_scale(features.values.column(k), 0, std::sqrt(features.weights[k]));
  }
  residuals.products = cross_product(features.values);
  return residuals;
}

}  // namespace causant
