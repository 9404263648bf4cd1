#include "dependence/conditional/kernel/residuals.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "dependence/conditional/kernel/adaptive_regression.hpp"
#include "numeric/blas.hpp"
#include "numeric/ranks.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

// A fit is exact when it leaves less than this share of the variance.
constexpr double kExact = 1e-12;

// Appends each band's energy, Σ weight · feature², centred. Returns their means.
std::vector<double> append_energies(Features& features) {
  const std::size_t n = features.values.rows();
  const std::size_t size = features.size();
  std::vector<double> means(band_of(features.weights.back()) + 1);
  features.values.resize_columns(size + means.size());
  const View energies = features.values.view().column_range(size, size + means.size());
  for (const double weight : features.weights) means[band_of(weight)] += weight;
  for (std::size_t band = 0; band < means.size(); ++band) {
    const std::span<double> energy = energies.column(band);
    std::ranges::fill(energy, -means[band]);
    for (std::size_t k = 0; k < size; ++k) {
      const double weight = features.weights[k];
      if (band_of(weight) == band) add_squares(features.values.column(k), weight, energy);
    }
    // It is constant for equally frequent labels, and rounding is not to be fitted.
    if (dot(energy, energy) < kExact * n) std::ranges::fill(energy, 0.0);
  }
  return means;
}

// Turns estimated variances, some of which are negative, into spreads.
void make_spreads(std::span<double> variances, double mean_variance) {
  constexpr double kLeastShare = 0.02;
  const double least = std::max(kLeastShare * mean_variance, kExact);
  for (double& variance : variances) variance = std::max(variance, least);
  const double scale = variances.size() / sum(variances);
  for (double& variance : variances) variance = std::sqrt(variance * scale);
}

// Subtracts the features' conditional means. Their conditional variance is the conditional mean of
// their energy, less the energy of those means.
Residuals regress_features(Features features, AdaptiveRegression& regression) {
  const std::size_t size = features.size();
  const std::vector<double> mean_energies = append_energies(features);
  Targets targets = regression.targets(std::move(features.values));
  const RidgeFit fit = regression.fit(targets, size);
  Residuals residuals{std::move(features.weights), std::move(targets.values), {}, fit.degrees};
  const std::vector<double>& weights = residuals.weights;
  regression.for_each_fitted(fit, [&](std::size_t begin, ConstView fitted) {
    const View rows = residuals.values.view().row_range(begin, begin + fitted.rows);
    copy(fitted.column_range(size, fitted.columns), rows.column_range(size, fitted.columns));
    for (std::size_t k = 0; k < size; ++k) {
      add_scaled(fitted.column(k), -1, rows.column(k));
      add_squares(fitted.column(k), -weights[k], rows.column(size + band_of(weights[k])));
    }
  });

  std::vector<double> mean_variances(mean_energies.size());
  for (std::size_t k = 0; k < size; ++k) {
    const std::span<const double> feature = residuals.values.column(k);
    mean_variances[band_of(weights[k])] += weights[k] * dot(feature, feature) / feature.size();
  }
  if (sum(mean_variances) < kExact) return {};
  for (std::size_t band = 0; band < mean_energies.size(); ++band) {
    const std::span<double> variances = residuals.values.column(size + band);
    shift_and_scale(variances, mean_energies[band], 1);
    make_spreads(variances, mean_variances[band]);
  }
  return residuals;
}

Residuals conditional_residuals(TargetColumns variable, const SetBasis& set,
                                const Context& context) {
  std::erase_if(variable, [&](const auto& column) {
    return std::ranges::any_of(
        set.columns(), [&](const auto& given) { return given->determines(*column->basis); });
  });
  double degrees = 0;
  AdaptiveRegression shared(set, context);
  std::vector<Features> parts;
  for (const auto& column : variable) {
    // The terms found for a lone column serve its features too; a vector's would pile up.
    std::optional<AdaptiveRegression> own;
    AdaptiveRegression& regression = variable.size() == 1 ? shared : own.emplace(set, context);
    const auto scores = innovation_scores(*column, regression, degrees, context);
    if (scores && scores->empty()) continue;
    Features part = scores ? score_features(*scores, context) : column->features(context);
    if (part.size() > 0) parts.push_back(std::move(part));
  }
  if (parts.empty()) return {};
  Residuals residuals = regress_features(joint_features(std::move(parts), context), shared);
  residuals.degrees = std::max(residuals.degrees, degrees);
  return residuals;
}

Residuals plain_residuals(const TargetColumns& variable, const Context& context) {
  std::vector<Features> parts;
  for (const auto& column : variable) parts.push_back(column->features(context));
  Features features = joint_features(std::move(parts), context);
  features.values.resize_columns(features.size() + kBands);
  for (std::size_t k = features.size(); k < features.values.columns(); ++k) {
    std::ranges::fill(features.values.column(k), 1.0);
  }
  return {std::move(features.weights), std::move(features.values)};
}

}  // namespace

TargetColumn::TargetColumn(std::shared_ptr<const ColumnBasis> column, const Context& context)
    : basis(std::move(column)) {
  if (basis->is_categorical()) return;
  scores = normal_scores_to(0, basis->column().values, basis->order(), context);
}

Features TargetColumn::features(const Context& context) const {
  return scores.empty() ? category_features(*basis) : score_features(scores, context);
}

// Given Z, X and h(X) - m(Z) hold the same information. Where Z explains most of X, the features
// of X are sharp functions of Z, which no regression follows; those of the residual are not.
std::optional<Array<double>> innovation_scores(const TargetColumn& column,
                                               AdaptiveRegression& regression, double& degrees,
                                               const Context& context) {
  // With many ties it is the residual that would be the sharp function.
  constexpr double kFewTies = 0.05;
  if (column.scores.empty() || column.basis->tie_chance() > kFewTies) return std::nullopt;
  constexpr double kMostlyExplained = 0.4;
  // h is the identity or the normal scores, whichever Z predicts better.
  Matrix forms(column.scores.size(), 2);
  std::ranges::copy(column.basis->standardised(), forms.column(0).begin());
  std::ranges::copy(column.scores, forms.column(1).begin());
  standardise(forms.column(1));
  Targets target = regression.targets(std::move(forms));
  const std::vector<double> shares = regression.explained(target, kMostlyExplained);
  if (std::ranges::max(shares) < kMostlyExplained) return std::nullopt;
  const double raw = shares[0] >= shares[1];
  target = target.combined(std::vector{raw, 1 - raw});

  const RidgeFit fit = regression.fit(target, 1);
  degrees = std::max(degrees, fit.degrees);
  regression.for_each_fitted(fit, [&](std::size_t begin, ConstView fitted) {
    add_scaled(fitted.column(0), -1, target.values.cells().subspan(begin, fitted.rows));
  });
  const double variance = squared_norm(target.values) / target.moments.count;
  if (variance < kExact) return Array<double>();
  // Repeated rows must stay tied, whatever rounding did to their residuals.
  const std::span<const double> left = target.values.cells();
  return normal_scores_to(1e-11, left, sort_column(left).order, context);
}

Residuals residuals_of(const TargetColumns& variable, const SetBasis* set, const Context& context) {
  Residuals residuals =
      set ? conditional_residuals(variable, *set, context) : plain_residuals(variable, context);
  for (std::size_t k = 0; k < residuals.weights.size(); ++k) {
    shift_and_scale(residuals.values.column(k), 0, std::sqrt(residuals.weights[k]));
  }
  residuals.products = cross_product(residuals.features());
  return residuals;
}

}  // namespace causant
