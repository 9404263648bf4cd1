// Expectation maximisation for a Gaussian mixture, from one start.
#pragma once

#include "density/multivariate/mixture.hpp"

namespace causant::density {

// In the order of the option's choices.
enum class Covariance { full, diagonal, spherical, tied };

struct EmRules {
  Covariance covariance = Covariance::full;
  double regulariser = 0;
  double tolerance = 1e-4;
  std::size_t steps = 500;
  // Each column's deviation in its own units, over the largest.
  std::vector<double> scales;

  double parameter_count(std::size_t components) const;
};

struct EmFit {
  Mixture mixture;
  // The components that have collapsed, and since then hold one more row's worth of spread.
  std::vector<bool> is_widened;
  double log_likelihood = -HUGE_VAL;
  std::size_t steps = 0;
  bool has_converged = false;
};

class Em {
 public:
  Em(ConstView rows, EmRules rules, const Context& context);

  // The fit of one component, and how many of its variances the floor raised.
  EmFit single() const;
  std::size_t flat_directions() const { return flat_directions_; }

  // These take the rows, or any subset of them. `labels` are clusters, counted from 0.
  EmFit start(ConstView rows, std::span<const double> labels, std::size_t components) const;
  void converge(ConstView rows, EmFit& fit) const;
  // Sets its log-likelihood.
  void score(ConstView rows, EmFit& fit) const;

 private:
  struct Sums;
  // Writes each component's share of the rows from `begin`, and gives their log-likelihood.
  using Expect = std::function<double(std::size_t begin, ConstView block, View shares)>;
  using Centres = std::vector<std::vector<double>>;

  Sums sums_of(ConstView rows, const Centres& centres, const Expect& expect) const;
  void maximise(const Sums& sums, Centres centres, EmFit& fit) const;
  // Gives it the structure that the rules ask for, and counts the variances raised to the floor.
  std::size_t constrain(Matrix& covariance) const;

  EmRules rules_;
  const Context& context_;
  ConstView rows_;
  std::vector<double> mean_;
  Matrix covariance_;
  std::size_t flat_directions_;
};

}  // namespace causant::density
