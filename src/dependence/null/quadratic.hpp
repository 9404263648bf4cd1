// The null of S = Σ A_ij B_ij, for centred Gram matrices A and B whose rows are paired at random.
//
// S splits into three uncorrelated parts: the constant tr A tr B / (n - 1), the product D of the
// centred diagonals times n / (n - 2), and the rest, U, which is the unbiased statistic. That gives
// its exact mean and variance. Its shape is that of Σ λ_i μ_j χ², over both spectra.
#pragma once

#include "kernel/centred_gram.hpp"
#include "numeric/distributions.hpp"

namespace causant {

// One matrix's part in the null.
struct QuadraticMargin {
  double rows = 0;
  double trace = 0;
  Array<double> diagonal;      // Less its mean.
  double diagonal_spread = 0;  // Its sum of squares.
  double unbiased_norm = 0;    // U of the matrix with itself.
  // The leading eigenvalues, and the sum of the cubes of all, when their squares sum to 1.
  std::vector<double> leading;
  double cubes = 0;
  bool is_coarse = false;

  QuadraticMargin() = default;
  // The Gram matrix has at least its diagonal, and 4 rows.
  QuadraticMargin(const CentredGram& gram, bool has_few_values);
};

class QuadraticNull {
 public:
  QuadraticNull(const QuadraticMargin& x, const QuadraticMargin& y) : x_(x), y_(y) {}

  // U, from S under the same pairing.
  double unbiased(double sum, Pairing pairing = {}) const;
  // U over its largest possible value.
  double correlation(double unbiased) const;

  // S, or U, less its mean and over its standard deviation.
  double standardised_sum(double sum) const;
  double standardised_unbiased(double unbiased) const;

  Tail tail(double standardised) const;
  bool holds() const;

 private:
  double mean() const;
  double unbiased_variance() const;
  double diagonal_variance() const;

  const QuadraticMargin& x_;
  const QuadraticMargin& y_;
};

}  // namespace causant
