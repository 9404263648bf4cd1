// Least squares on a basis, and the sampling error of any linear function of its coefficients.
#pragma once

#include "causal/sem/basis.hpp"

namespace causant::sem {

enum class Smoothing {
  none,
  best,  // The penalties that maximise the marginal likelihood.
  // Far weaker ones. What suits prediction shrinks the terms that matter to an effect by about its
  // standard error, and its interval would not cover.
  light,
};

// Of the terms, and then of the `targets`.
Moments term_moments(const Basis& basis, const Table& table, ConstView targets,
                     const Context& context);
// For the targets that follow the terms in `moments`.
RidgeFit learn_prior(const Basis& basis, const Moments& moments, const Context& context);

class Regression {
 public:
  // The target has a variance near 1. The basis must outlive it.
  Regression(const Basis& basis, Table table, Array<double> target, Smoothing smoothing,
             const Context& context);

  ConstView coefficients() const { return coefficients_; }
  double intercept() const { return intercept_; }
  // The fitted degrees of freedom, with the intercept's.
  double degrees() const { return degrees_; }
  Array<double> predictions(const Table& table, const Context& context) const;
  Array<double> residuals(const Context& context) const;
  // Whether the rows determine terms · coefficients, without smoothing.
  bool determines(std::span<const double> terms) const;

  // The estimate of terms · coefficients + level × intercept is Σ αᵢ yᵢ.
  struct Spread {
    double variance = 0;  // Σ (αᵢ rᵢ / (1 - hᵢ))², which allows any noise for each row (HC3).
    double squares = 0;  // Σ αᵢ²
    double fourths = 0;  // Σ αᵢ⁴
  };
  Spread spread_of(std::vector<double> terms, double level, const Context& context) const;

 private:
  const Basis& basis_;
  Table table_;
  Array<double> target_;
  Moments moments_;
  Matrix factor_;  // F, where F Fᵀ is the inverse of the penalised sums of products.
  Matrix coefficients_;
  double intercept_ = 0;
  double degrees_ = 1;
};

}  // namespace causant::sem
