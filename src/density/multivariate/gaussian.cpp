#include "density/multivariate/gaussian.hpp"

#include "density/multivariate/row_math.hpp"
#include "numeric/batch/normal.hpp"
#include "numeric/lapack.hpp"
#include "numeric/triangular.hpp"
#include "numeric/vector_math.hpp"

namespace causant::density {
namespace {

bool is_diagonal(const Matrix& matrix) {
  for (std::size_t j = 0; j < matrix.columns(); ++j) {
    if (largest_magnitude(matrix.column(j).subspan(j + 1)) > 0) return false;
  }
  return true;
}

}  // namespace

Gaussian::Gaussian(std::vector<double> mean, Matrix covariance, const Context& context)
    : mean_(std::move(mean)),
      covariance_(std::move(covariance)),
      whitener_(covariance_),
      log_peaks_{0},
      is_diagonal_(is_diagonal(covariance_)) {
  bool is_definite = true;
  if (is_diagonal_) {
    for (std::size_t k = 0; k < width(); ++k) whitener_(k, k) = 1 / std::sqrt(whitener_(k, k));
  } else {
    is_definite = invert_cholesky_factor(whitener_, context);
    whitener_ = transposed(whitener_);
  }
  for (std::size_t k = 0; k < width(); ++k)
    log_peaks_.push_back(log_peaks_.back() + std::log(whitener_(k, k)) - kLogRootTwoPi);
  if (!is_definite || !std::isfinite(log_peaks_.back()))
    fail(Status::numerical, "a covariance matrix is not positive definite");
}

double Gaussian::entropy() const { return width() / 2.0 - log_peaks_.back(); }

void Gaussian::log_densities(ConstView rows, double shift, std::span<double> out) const {
  if (rows.columns == 0) return std::fill(out.begin(), out.end(), shift);
  whitened_log_kernels(rows, mean_, whitener_, is_diagonal_, shift + log_peaks_[rows.columns], out);
}

// Where whitened coordinate k is 0.
double Gaussian::mean_after(ConstView rows, std::size_t i, std::size_t k) const {
  double pull = 0;
  for (std::size_t j = 0; !is_diagonal_ && j < k; ++j)
    pull += whitener_(j, k) * (rows(i, j) - mean_[j]);
  return mean_[k] - pull / whitener_(k, k);
}

Gaussian Gaussian::marginal(const Positions& columns, const Context& context) const {
  std::vector<double> mean(columns.size());
  Matrix covariance(columns.size(), columns.size());
  for (std::size_t j = 0; j < columns.size(); ++j) {
    mean[j] = mean_[columns[j]];
    for (std::size_t i = 0; i < columns.size(); ++i)
      covariance(i, j) = covariance_(columns[i], columns[j]);
  }
  return {std::move(mean), std::move(covariance), context};
}

// Σ₂₂ - Σ₂₁ Σ₁₁⁻¹ Σ₁₂ = Σ₂₂ - BᵀB, where B = L₁₁⁻¹ Σ₁₂.
Gaussian Gaussian::conditional(ConstView row, const Context& context) const {
  const std::size_t known = row.columns;
  Matrix point(row);
  point.resize_columns(width());
  for (std::size_t k = known; k < width(); ++k) point(0, k) = mean_after(point, 0, k);
  const ConstView later = covariance_.view().column_range(known, width());
  Matrix covariance(later.row_range(known, width()));
  if (known > 0) {
    const Matrix explained = cross_product(
        whitener_.view().row_range(0, known).column_range(0, known), later.row_range(0, known));
    add_scaled(cross_product(explained).cells(), -1, covariance.cells());
  }
  return {{point.cells().begin() + known, point.cells().end()}, std::move(covariance), context};
}

std::size_t floor_variances(Matrix& covariance, const Context& context) {
  const std::size_t width = covariance.rows();
  double trace = 0;
  for (std::size_t j = 0; j < width; ++j) trace += covariance(j, j);
  // A floor that rounding would hide could not be factorised.
  const double floor = std::max(kVarianceFloor, 1e-13 * trace);
  std::size_t raised = 0;
  if (is_diagonal(covariance)) {
    for (std::size_t j = 0; j < width; ++j) {
      raised += covariance(j, j) < floor;
      covariance(j, j) = std::max(covariance(j, j), floor);
    }
    return raised;
  }
  Matrix lowered = covariance;
  for (std::size_t j = 0; j < width; ++j) lowered(j, j) -= floor;
  if (invert_cholesky_factor(lowered, context)) return 0;
  Eigensystem system = symmetric_eigensystem(covariance);
  for (std::size_t j = 0; j < width; ++j) {
    raised += system.values[j] < floor;
    shift_and_scale(system.vectors.column(j), 0, std::sqrt(std::max(system.values[j], floor)));
  }
  covariance = cross_product(transposed(system.vectors));
  return raised;
}

}  // namespace causant::density
