// A mixture of multivariate normal distributions.
#pragma once

#include "density/multivariate/gaussian.hpp"

namespace causant::density {

struct Mixture {
  std::vector<double> weights;
  std::vector<Gaussian> components;

  static Mixture load(const Fields& fields, std::size_t width);
  void save(Fields& fields) const;

  std::size_t size() const { return weights.size(); }
  std::size_t width() const { return components.front().width(); }

  // The rows hold its leading coordinates. Writes each component's probability, and the log
  // density.
  void posterior(ConstView rows, View shares, std::span<double> log_densities) const;
  Matrix posterior(ConstView rows) const;
  void log_densities(ConstView rows, std::span<double> out) const;

  // Of these coordinates, in this order.
  Mixture marginal(const Positions& columns, const Context& context) const;
  Mixture conditional(const Evidence& evidence, const Positions& kept,
                      const Context& context) const;
};

struct Pick {
  std::size_t index;
  double rest;  // Where the uniform fell within that share: a uniform again.
};
// The column of row i whose share holds the uniform. It is never one with no share.
Pick pick(ConstView shares, std::size_t i, double uniform);

// Picks from a long list of shares.
class Lottery {
 public:
  explicit Lottery(Array<double> shares);
  std::size_t winner(double uniform) const;

 private:
  Array<double> cumulative_;
};

// A mixture of normal distributions on the line.
class LineMixture {
 public:
  // The weights sum to 1. Those that rounding would lose are left out.
  void add(double weight, double mean, double deviation);
  // Writes row i of a forecast: the mean, the deviation and the quantiles.
  void summarise(std::span<const double> levels, View answers, std::size_t i) const;

 private:
  double quantile(double level, double start) const;

  std::vector<double> weights_, means_, deviations_;
};

}  // namespace causant::density
