#include "numeric/maximise.hpp"

#include <algorithm>
#include <cmath>

namespace causant {
namespace {

constexpr double kDifference = 1e-4;
constexpr double kLongestStep = 1.5;

struct Quadratic {
  std::vector<double> gradient;
  Matrix curvature;  // Minus the Hessian.
};

// The differences are taken about the nearest point that keeps them within the bounds.
Quadratic expand(const Objective& objective, const Maximum& point, std::span<const Bounds> bounds) {
  const std::size_t size = bounds.size();
  std::vector<double> centre = point.at;
  for (std::size_t i = 0; i < size; ++i) {
    centre[i] = std::clamp(centre[i], bounds[i].low + kDifference, bounds[i].high - kDifference);
  }
  const double middle = centre == point.at ? point.value : objective(centre);
  const auto moved = [&](std::size_t i, std::size_t j, double step) {
    std::vector<double> x = centre;
    for (const std::size_t k : {i, j})
      x[k] = std::clamp(centre[k] + step, bounds[k].low, bounds[k].high);
    return objective(x) - middle;
  };
  Quadratic model{std::vector<double>(size), Matrix(size, size)};
  std::vector<double> ahead(size);
  for (std::size_t i = 0; i < size; ++i) {
    ahead[i] = moved(i, i, kDifference);
    const double behind = moved(i, i, -kDifference);
    model.gradient[i] = (ahead[i] - behind) / (2 * kDifference);
    model.curvature(i, i) = -(ahead[i] + behind) / (kDifference * kDifference);
    for (std::size_t j = 0; j < i; ++j) {
      model.curvature(i, j) = model.curvature(j, i) =
          (ahead[i] + ahead[j] - moved(i, j, kDifference)) / (kDifference * kDifference);
    }
  }
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j) {
      model.gradient[i] -= model.curvature(i, j) * (point.at[j] - centre[j]);
    }
  }
  return model;
}

void hold(Quadratic& model, std::size_t i) {
  for (std::size_t j = 0; j < model.gradient.size(); ++j) {
    model.curvature(i, j) = model.curvature(j, i) = i == j;
  }
  model.gradient[i] = 0;
}

// x = (matrix + ridge I)⁻¹ x. False unless that is positive definite.
bool solve(Matrix matrix, double ridge, std::span<double> x) {
  const std::size_t size = x.size();
  for (std::size_t i = 0; i < size; ++i) {
    matrix(i, i) += ridge;
    if (!(matrix(i, i) > 0)) return false;
    for (std::size_t row = 0; row < size; ++row) {
      if (row == i) continue;
      const double factor = matrix(row, i) / matrix(i, i);
      for (std::size_t j = i; j < size; ++j) matrix(row, j) -= factor * matrix(i, j);
      x[row] -= factor * x[i];
    }
  }
  for (std::size_t i = 0; i < size; ++i) x[i] /= matrix(i, i);
  return true;
}

double largest(std::span<const double> x) {
  double most = 0;
  for (const double value : x) most = std::max(most, std::abs(value));
  return most;
}

}  // namespace

Maximum maximise(const Objective& objective, std::vector<double> start,
                 std::span<const Bounds> bounds) {
  const std::size_t size = bounds.size();
  for (std::size_t i = 0; i < size; ++i)
    start[i] = std::clamp(start[i], bounds[i].low, bounds[i].high);
  Maximum best{start, objective(start)};
  for (int round = 0; round < 100; ++round) {
    Quadratic model = expand(objective, best, bounds);
    for (std::size_t i = 0; i < size; ++i) {
      const double slope = model.gradient[i];
      if (!std::isfinite(slope)) return best;
      if (slope < 0 ? best.at[i] <= bounds[i].low : best.at[i] >= bounds[i].high) hold(model, i);
    }
    const double steepness = largest(model.gradient);
    if (steepness == 0) break;
    // A growing ridge shortens the step and turns it towards the gradient.
    double gain = 0;
    double ridge = 0;
    for (int attempt = 0; attempt < 24 && gain == 0; ++attempt) {
      if (attempt) ridge = std::max(4 * ridge, steepness / 16);
      std::vector<double> x = model.gradient;
      if (!solve(model.curvature, ridge, x) || largest(x) > kLongestStep) continue;
      if (largest(x) < 1e-9) return best;
      for (std::size_t i = 0; i < size; ++i) {
        x[i] = std::clamp(best.at[i] + x[i], bounds[i].low, bounds[i].high);
      }
      const double value = objective(x);
      if (!(value > best.value)) continue;
      gain = value - best.value;
      best = {x, value};
    }
    // After a full Newton step, what is left to gain is far less than the last gain.
    if (gain < (ridge == 0 ? 1e-3 : 1e-7)) break;
  }
  return best;
}

Matrix inverse_information(const Objective& objective, const Maximum& maximum,
                           std::span<const Bounds> bounds) {
  const std::size_t size = bounds.size();
  Quadratic model = expand(objective, maximum, bounds);
  Matrix inverse(size, size, 0.0);
  for (std::size_t i = 0; i < size; ++i) {
    inverse(i, i) = maximum.at[i] > bounds[i].low && maximum.at[i] < bounds[i].high;
    if (inverse(i, i) == 0) hold(model, i);
  }
  for (std::size_t i = 0; i < size; ++i) {
    if (!solve(model.curvature, 0, inverse.column(i))) return {size, size, NAN};
  }
  return inverse;
}

}  // namespace causant
