#include "dependence/conditional/kernel/single_index.hpp"

#include <algorithm>

#include "dependence/conditional/kernel/waves.hpp"
#include "numeric/blas.hpp"
#include "numeric/chebyshev.hpp"
#include "numeric/lapack.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

constexpr std::size_t kLinkDegree = 10;
// Brings squash() of three standard deviations to the end of the polynomials' range.
constexpr double kStretch = 1.25;
// Correlations of the index: with its last value, and with a column.
constexpr double kSettled = 0.999;
constexpr double kOneColumn = 0.9995;

// Fits target = link(wᵀZ) by Gauss-Newton steps, with the link a sum of waves.
class IndexSearch {
 public:
  IndexSearch(const SetBasis& basis, std::span<const double> target)
      : basis_(basis),
        target_(target),
        width_(basis.numeric().size()),
        covariance_(basis.moments().products.view().row_range(0, width_).column_range(0, width_)) {
    shift_and_scale(covariance_.cells(), 0, 1.0 / basis.rows());
  }

  // Starts along the main direction of a quadratic fit's gradients. False if that fits only noise.
  bool start(const RidgeTargets& moments, const Context& context) {
    RidgePrior prior;
    for (std::size_t k = 0; k < width_ + basis_.quadratic_terms(); ++k) {
      prior.add(0.1, k == 0 || k == width_);
    }
    const RidgeFit fit = fit_ridge(basis_.moments().products, moments, prior, 2, context);
    const double chance = fit.degrees + std::max(3.0, moments.count / 500);
    if ((1 - fit.unexplained[0]) * moments.count < chance) return false;
    const Matrix gradients = gradient_products(fit.coefficients.column(0));
    // The leading eigenvector of gradients · covariance, through the covariance's square root.
    Eigensystem root = symmetric_eigensystem(covariance_);
    for (std::size_t j = 0; j < width_; ++j) {
      shift_and_scale(root.vectors.column(j), 0, std::sqrt(std::max(root.values[j], 0.0)));
    }
    const Matrix half = product(gradients, root.vectors);
    const Eigensystem main = symmetric_eigensystem(cross_product(root.vectors, half));
    return set_direction(product(half, main.vectors.view().column_range(0, 1)));
  }

  // Refits the link and turns the direction. False once it has settled.
  bool step(const Context& context) {
    const bool turns = !slope_.empty();
    const std::size_t terms = kLinkDegree + (turns ? width_ : 0);
    const auto fill = [&](std::size_t begin, View block) { fill_step(begin, block, turns); };
    const Moments moments = Moments::of(basis_.rows(), terms + 1, fill, context);
    RidgePrior prior;
    add_wave_priors(kLinkDegree, 4, prior);
    for (std::size_t k = kLinkDegree; k < terms; ++k) prior.add(1, k == kLinkDegree);
    const RidgeFit fit = fit_ridge(moments.products, last_as_target(moments), prior, 1, context);
    slope_ = chebyshev_derivative(fit.coefficients.column(0).first(kLinkDegree));
    unexplained_ = fit.unexplained[0];
    if (!turns) return !is_one_column();
    const Matrix before = correlations_;
    const std::span<const double> turn = fit.coefficients.column(0).subspan(kLinkDegree);
    Matrix direction = direction_;
    shift_and_scale(direction.cells(), 0, 1 - dot(turn, correlations_.cells()));
    add_scaled(turn, 1, direction.cells());
    return set_direction(std::move(direction)) &&
           dot(direction_.cells(), before.cells()) < kSettled;
  }

  // Then that column's own waves serve as well.
  bool is_one_column() const { return largest_magnitude(correlations_.cells()) > kOneColumn; }

  double unexplained() const { return unexplained_; }

  void fill_index(std::size_t begin, std::span<double> index) const {
    std::ranges::fill(index, 0.0);
    for (std::size_t j = 0; j < width_; ++j) {
      add_scaled(basis_.numeric()[j]->standardised().subspan(begin), direction_(j, 0), index);
    }
  }

 private:
  // E ∇f ∇fᵀ for f = bᵀz + zᵀHz / 2.
  Matrix gradient_products(std::span<const double> coefficients) const {
    Matrix hessian(width_, width_, 0.0);
    for (std::size_t a = 0, term = width_; term < coefficients.size(); ++a) {
      for (std::size_t b = 0; b <= a; ++b, ++term) {
        hessian(a, b) += coefficients[term];
        hessian(b, a) += coefficients[term];
      }
    }
    Matrix products = product(hessian, product(covariance_, hessian));
    for (std::size_t j = 0; j < width_; ++j) {
      add_scaled(coefficients, coefficients[j], products.column(j));
    }
    return products;
  }

  // Scales it so that the index has variance 1. False if it has none.
  bool set_direction(Matrix direction) {
    Matrix covariances = product(covariance_, direction);
    const double variance = dot(direction.cells(), covariances.cells());
    if (!(variance > 1e-12 * squared_norm(direction))) return false;
    direction_ = std::move(direction);
    correlations_ = std::move(covariances);
    shift_and_scale(direction_.cells(), 0, 1 / std::sqrt(variance));
    shift_and_scale(correlations_.cells(), 0, 1 / std::sqrt(variance));
    return true;
  }

  // The link's waves; the link's slope times each column's part across the index; the target.
  void fill_step(std::size_t begin, View block, bool turns) const {
    Array<double> index(block.rows);
    fill_index(begin, index);
    Array<double> coordinates(block.rows);
    for (std::size_t i = 0; i < block.rows; ++i) coordinates[i] = kStretch * squash(index[i]);
    chebyshev_polynomials(coordinates, block.column_range(0, kLinkDegree));
    std::copy_n(&target_[begin], block.rows, block.column(block.columns - 1).begin());
    if (!turns) return;
    Array<double> slope(block.rows, slope_[0]);
    for (std::size_t k = 1; k < kLinkDegree; ++k) add_scaled(block.column(k - 1), slope_[k], slope);
    for (std::size_t i = 0; i < block.rows; ++i) slope[i] *= kStretch * squash_slope(index[i]);
    for (std::size_t j = 0; j < width_; ++j) {
      const std::span<double> out = block.column(kLinkDegree + j);
      std::copy_n(&basis_.numeric()[j]->standardised()[begin], block.rows, out.begin());
      add_scaled(index, -correlations_(j, 0), out);
      multiply_elements(out, slope, out);
    }
  }

  const SetBasis& basis_;
  std::span<const double> target_;
  std::size_t width_;
  Matrix covariance_;
  double unexplained_ = 1;
  Matrix direction_;
  Matrix correlations_;        // Of the columns with the index.
  std::vector<double> slope_;  // The link's derivative, as a Chebyshev series.
};

}  // namespace

SingleIndex find_single_index(const SetBasis& basis, std::span<const double> target,
                              const RidgeTargets& moments, const Context& context) {
  constexpr int kMostSteps = 7;
  if (basis.numeric().size() < 2) return {};
  IndexSearch search(basis, target);
  if (!search.start(moments, context)) return {};
  for (int step = 0; step < kMostSteps && search.step(context); ++step) {
  }
  SingleIndex index{Array<double>(search.is_one_column() ? 0 : basis.rows()), search.unexplained()};
  search.fill_index(0, index.values);
  return index;
}

}  // namespace causant
