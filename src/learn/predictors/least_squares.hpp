// Σ weight (y - f(x) - intercept)² + penalty ‖f‖², for any penalty: by the moments of the features
// or, for the exact map, by the Gram matrix.
#pragma once

#include "learn/predictors/feature_model.hpp"

namespace causant::predictors {

// With T the weighted, centred features along their principal axes.
struct Spectrum {
  std::vector<double> values;  // The diagonal of Tᵀ T.
  Matrix cross;                // Tᵀ y, one column for each target.
  Matrix vectors;              // The axes; for the exact map, T itself.
};

class LeastSquares {
 public:
  // Both `map` and `examples` must outlive it.
  LeastSquares(const RowFeatures& map, const Examples& examples, bool has_intercept,
               Precision precision, const Context& context);
  // From the moments of so many features, followed by the targets.
  LeastSquares(const Moments& moments, std::size_t features, bool has_intercept);

  double rows() const { return rows_; }
  // The sum of the spectrum's values; 1 if that is 0.
  double trace() const;
  // Each target's weighted sum of squares.
  const std::vector<double>& totals() const { return totals_; }
  Spectrum spectrum(const Context& context) const;

  // Mean squared errors of prediction, penalties by targets. The first needs the examples.
  Matrix leave_one_out(const Spectrum& spectrum, std::span<const double> penalties,
                       const Context& context) const;
  Matrix generalised_validation(const Spectrum& spectrum, std::span<const double> penalties) const;

  // L, with L Lᵀ = the matrix of the normal equations at this penalty.
  Matrix factor(double penalty) const;
  Coefficients solve(const Matrix& factor) const;

 private:
  bool is_dual() const { return map_ && map_->map() == RowFeatures::Map::exact; }
  void take_moments(const Moments& moments, std::size_t features);
  void take_gram(const Context& context);
  // Weighted and centred, from row `begin`.
  Matrix target_block(std::size_t begin, std::size_t end) const;
  Matrix score_block(const Spectrum& spectrum, std::size_t begin, std::size_t end,
                     const Context& context) const;

  const RowFeatures* map_ = nullptr;
  const Examples* examples_ = nullptr;
  bool has_intercept_;
  double rows_ = 0;
  double weight_ = 0;
  Array<double> roots_;  // Of the weights.
  Matrix gram_;
  Matrix cross_;
  std::vector<double> totals_;
  // Zeros without an intercept.
  std::vector<double> feature_means_;
  std::vector<double> target_means_;
};

}  // namespace causant::predictors
