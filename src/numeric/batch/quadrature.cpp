#include "numeric/batch/quadrature.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <utility>

namespace causant {
namespace {

using std::numbers::pi;
constexpr std::size_t kLast = Batch::kSize - 1;

// Row k holds T_k at the nodes.
const std::vector<Batch>& chebyshev_table() {
  static const std::vector<Batch> table = [] {
    std::vector<Batch> rows(Batch::kSize);
    for (std::size_t k = 0; k <= kLast; ++k) {
      for (std::size_t j = 0; j <= kLast; ++j) {
        rows[k][j] =
            static_cast<double>(std::cos(std::numbers::pi_v<long double> * (j * k) / kLast));
      }
    }
    return rows;
  }();
  return table;
}

}  // namespace

QuadratureRule gauss_legendre_rule(std::size_t size) {
  QuadratureRule rule;
  for (std::size_t root = 0; root < size; ++root) {
    double x = std::cos(pi * (root + 0.75) / (size + 0.5));
    double slope = 0;
    for (int step = 0; step < 6; ++step) {
      double value = 1;
      double before = 0;
      for (std::size_t k = 1; k <= size; ++k) {
        before = std::exchange(value, ((2.0 * k - 1) * x * value - (k - 1.0) * before) / k);
      }
      slope = size * (x * value - before) / (x * x - 1);
      x -= value / slope;
    }
    rule.nodes.push_back((1 - x) / 2);
    rule.weights.push_back(1 / ((1 - x * x) * slope * slope));
  }
  return rule;
}

QuadratureRule tanh_sinh_rule(std::size_t size) {
  // The outermost nodes are then 1e-15 from the ends.
  constexpr double kReach = 3.09;
  const double step = 2 * kReach / (size - 1);
  QuadratureRule rule;
  for (std::size_t k = 0; k < size; ++k) {
    const double t = k * step - kReach;
    const double odds = std::exp(pi * std::sinh(t));
    rule.nodes.push_back(odds / (1 + odds));
    rule.weights.push_back(step * pi * std::cosh(t) * odds / ((1 + odds) * (1 + odds)));
  }
  return rule;
}

double integral(const std::function<Batch(const Batch&)>& integrand, double from, double to) {
  static const QuadratureRule rule = tanh_sinh_rule(Batch::kSize);
  const Batch nodes(rule.nodes, 0);
  const Batch weights(rule.weights, 0);
  // The even nodes less the odd ones: the error of a rule with half as many.
  Batch contrast = weights;
  for (std::size_t k = 1; k < Batch::kSize; k += 2) contrast[k] = -contrast[k];
  double total = 0;
  std::vector<std::array<double, 2>> pending = {{from, to}};
  for (int splits = 0; !pending.empty();) {
    const auto [low, high] = pending.back();
    pending.pop_back();
    const Batch values = integrand(affine(nodes, high - low, low));
    // Off centre, so that a symmetric integrand cannot hide its error.
    const double error =
        std::max(std::abs(dot(values, contrast)), std::abs(dot(values * nodes, contrast)));
    if (error * (high - low) > 1e-9 && ++splits < 200) {
      pending.push_back({low, (low + high) / 2});
      pending.push_back({(low + high) / 2, high});
    } else {
      total += dot(values, weights) * (high - low);
    }
  }
  return total;
}

const Batch& Interpolant::nodes() { return chebyshev_table()[1]; }

Interpolant::Interpolant(const Batch& values, double tolerance) {
  Batch weighted = values * (2.0 / kLast);
  weighted[0] /= 2;
  weighted[kLast] /= 2;
  for (const Batch& row : chebyshev_table()) weights_.push_back(dot(row, weighted));
  weights_.front() /= 2;
  weights_.back() /= 2;
  // Rounding leaves noise in the last terms: cut where the series first dies down.
  for (std::size_t k = 1; k + 2 < weights_.size(); ++k) {
    if (std::abs(weights_[k]) + std::abs(weights_[k + 1]) + std::abs(weights_[k + 2]) < tolerance) {
      weights_.resize(k);
    }
  }
}

}  // namespace causant
