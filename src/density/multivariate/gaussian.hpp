// The multivariate normal distribution. Its leading coordinates have their marginal for free, and
// each later one its conditional; marginal() puts any coordinates first.
#pragma once

#include "density/multivariate/distribution.hpp"

namespace causant::density {

class Gaussian {
 public:
  // Fails unless the covariance is positive definite.
  Gaussian(std::vector<double> mean, Matrix covariance, const Context& context);

  std::size_t width() const { return mean_.size(); }
  const std::vector<double>& mean() const { return mean_; }
  const Matrix& covariance() const { return covariance_; }
  double entropy() const;

  // Of as many leading coordinates as the rows have columns, plus `shift`.
  void log_densities(ConstView rows, double shift, std::span<double> out) const;
  // Of coordinate k, given the k before it in row i.
  double mean_after(ConstView rows, std::size_t i, std::size_t k) const;
  double deviation_after(std::size_t k) const { return 1 / whitener_(k, k); }

  Gaussian marginal(const Positions& columns, const Context& context) const;
  // Of the coordinates after those of the one row.
  Gaussian conditional(ConstView row, const Context& context) const;

 private:
  std::vector<double> mean_;
  Matrix covariance_;
  Matrix whitener_;                // L⁻ᵀ, where L Lᵀ is the covariance.
  std::vector<double> log_peaks_;  // Of the first 0, 1, 2, ... coordinates.
  bool is_diagonal_;
};

// The least variance in any direction, in standard units.
inline constexpr double kVarianceFloor = 1e-10;
// Raises the eigenvalues below the floor to it, and counts them.
std::size_t floor_variances(Matrix& covariance, const Context& context);

}  // namespace causant::density
