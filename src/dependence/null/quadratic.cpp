#include "dependence/null/quadratic.hpp"

#include <cmath>

#include "dependence/null/lattice.hpp"
#include "numeric/vector_math.hpp"
#include "numeric/weighted_chi_square.hpp"

namespace causant {
namespace {

// Smaller weights, relative to the largest, are pooled into one χ² term.
constexpr double kLeastWeight = 0.02;
constexpr std::size_t kMostLeading = 24;

double over_deviation(double gap, double variance) {
  return variance > 0 ? gap / std::sqrt(variance) : 0;
}

// Large when a few rows carry the matrix. For a linear kernel it is the kurtosis.
double concentration(const QuadraticMargin& margin) {
  return (margin.rows * margin.diagonal_spread + margin.trace * margin.trace) /
         margin.unbiased_norm;
}

}  // namespace

QuadraticMargin::QuadraticMargin(const CentredGram& gram, bool has_few_values)
    : rows(gram.size()),
      trace(sum(gram.diagonal())),
      diagonal(gram.diagonal().begin(), gram.diagonal().end()),
      is_coarse(has_few_values) {
  shift_and_scale(diagonal, -trace / rows, 1);
  diagonal_spread = dot(diagonal, diagonal);
  unbiased_norm = QuadraticNull(*this, *this).unbiased(gram.squared_norm());
  // It is exactly 0 when all rows but one are equal, or all are equally far apart.
  if (unbiased_norm < 1e-13 * gram.squared_norm()) unbiased_norm = 0;

  const std::span<const double> eigenvalues = gram.eigenvalues();
  const double norm = std::sqrt(dot(eigenvalues, eigenvalues));
  for (const double eigenvalue : eigenvalues) {
    if (eigenvalue <= 0) break;
    cubes += std::pow(eigenvalue / norm, 3);
    if (leading.size() < kMostLeading && eigenvalue >= kLeastWeight * eigenvalues[0])
      leading.push_back(eigenvalue / norm);
  }
}

double QuadraticNull::mean() const { return x_.trace * y_.trace / (x_.rows - 1); }

double QuadraticNull::unbiased_variance() const {
  return 2 * x_.unbiased_norm * y_.unbiased_norm / (x_.rows * (x_.rows - 3));
}

double QuadraticNull::diagonal_variance() const {
  const double n = x_.rows;
  return std::pow(n / (n - 2), 2) * x_.diagonal_spread * y_.diagonal_spread / (n - 1);
}

double QuadraticNull::unbiased(double sum, Pairing pairing) const {
  double diagonals = pairing.empty() ? dot(x_.diagonal, y_.diagonal) : 0;
  for (std::size_t row = 0; row < pairing.size(); ++row)
    diagonals += x_.diagonal[row] * y_.diagonal[pairing[row]];
  return sum - mean() - x_.rows / (x_.rows - 2) * diagonals;
}

double QuadraticNull::correlation(double unbiased) const {
  return std::clamp(over_deviation(unbiased, x_.unbiased_norm * y_.unbiased_norm), -1.0, 1.0);
}

double QuadraticNull::standardised_sum(double sum) const {
  const double variance = unbiased_variance() + diagonal_variance();
  // Any less is rounding error: every pairing gives the same S.
  return variance > 1e-24 * mean() * mean() ? over_deviation(sum - mean(), variance) : 0;
}

double QuadraticNull::standardised_unbiased(double unbiased) const {
  return over_deviation(unbiased, unbiased_variance());
}

Tail QuadraticNull::tail(double standardised) const {
  if (standardised == 0 || x_.leading.empty() || y_.leading.empty()) return {};
  std::vector<double> weights;
  double total = 0;
  double squares_left = 1;
  double cubes_left = x_.cubes * y_.cubes;
  for (const double of_x : x_.leading) {
    for (const double of_y : y_.leading) {
      const double weight = of_x * of_y;
      if (weight < kLeastWeight * x_.leading[0] * y_.leading[0]) break;
      weights.push_back(weight);
      total += weight;
      squares_left -= weight * weight;
      cubes_left -= weight * weight * weight;
    }
  }
  std::vector<double> degrees(weights.size(), 1);
  if (squares_left > 1e-9 && cubes_left > 1e-15) {
    const double weight = cubes_left / squares_left;
    weights.push_back(weight);
    degrees.push_back(squares_left / (weight * weight));
    total += squares_left / weight;
  }
  return weighted_chi_square_tail(total + std::sqrt(2.0) * standardised, weights, degrees);
}

// The χ² shape needs many rows to bear on every direction. It fails when the chance meeting of a
// few rare rows decides the statistic, which shows on the diagonal.
bool QuadraticNull::holds() const {
  if (is_too_discrete(x_.rows, x_.is_coarse && y_.is_coarse) || unbiased_variance() == 0)
    return false;
  return diagonal_variance() < 0.05 * unbiased_variance() &&
         std::sqrt(concentration(x_) * concentration(y_)) < 0.15 * x_.rows;
}

}  // namespace causant
