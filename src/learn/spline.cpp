#include "learn/spline.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/ranks.hpp"

namespace causant {
namespace {

// With each end four times.
std::vector<double> knots_of(std::span<const double> sorted, std::size_t intervals) {
  const double low = sorted.front();
  const double range = sorted.back() - low;
  std::vector<double> knots(4, low);
  double last_value = low;
  double last_place = 0;
  std::size_t next = 1;
  for_each_run(sorted, [&](std::size_t begin, std::size_t end) {
    if (begin == 0) return;
    const double value = sorted[begin];
    const double rank = end == sorted.size() ? 1 : 0.5 * (begin + end) / sorted.size();
    const double place = 0.5 * intervals * (rank + (value - low) / range);
    for (; next < intervals && next <= place; ++next) {
      const double knot = std::lerp(last_value, value, (next - last_place) / (place - last_place));
      if (std::min(knot - knots.back(), sorted.back() - knot) > 1e-9 * range) knots.push_back(knot);
    }
    last_value = value;
    last_place = place;
  });
  knots.insert(knots.end(), 4, sorted.back());
  return knots;
}

// De Boor's recursion, for t[3] <= x <= t[4].
std::array<double, 4> cubic_b_splines(const double* t, double x) {
  std::array<double, 4> values{1};
  for (int degree = 1; degree <= 3; ++degree) {
    double carried = 0;
    for (int k = 0; k < degree; ++k) {
      const double left = t[4 + k - degree];
      const double right = t[4 + k];
      const double share = values[k] / (right - left);
      values[k] = carried + (right - x) * share;
      carried = (x - left) * share;
    }
    values[degree] = carried;
  }
  return values;
}

}  // namespace

std::size_t Spline::intervals_for(std::size_t rows) {
  return std::clamp<std::size_t>(std::lround(2 * std::cbrt(rows)), 4, 60);
}

Spline::Spline(std::span<const double> sorted, std::size_t intervals) : basis_(sorted.size()) {
  const std::vector<double> knots = knots_of(sorted, intervals);
  const std::size_t terms = knots.size() - 4;
  std::size_t row = 0;
  for (std::size_t j = 0; j + 3 < terms; ++j) {
    starts_.push_back(row);
    for (; row < sorted.size() && sorted[row] <= knots[j + 4]; ++row) {
      basis_[row] = cubic_b_splines(&knots[j], sorted[row]);
    }
  }
  starts_.push_back(row);
  // Second differences over the Greville abscissae, times the harmonic mean of the two gaps.
  roughness_.resize(terms);
  for (std::size_t j = 0; j + 2 < terms; ++j) {
    const double before = knots[j + 4] - knots[j + 1];
    const double after = knots[j + 5] - knots[j + 2];
    const std::array difference{2 * after / (before + after), -2.0, 2 * before / (before + after)};
    for (int a = 0; a < 3; ++a) {
      for (int b = a; b < 3; ++b) roughness_[j + a][b - a] += difference[a] * difference[b];
    }
  }
}

Spline::Sums Spline::sums_of(std::span<const double> targets,
                             std::span<const double> weights) const {
  Sums sums{Band(roughness_.size()), std::vector<double>(roughness_.size())};
  for (std::size_t j = 0; j + 1 < starts_.size(); ++j) {
    double gram[4][4] = {};
    double cross[4] = {};
    double squares = 0;
    for (std::size_t row = starts_[j]; row < starts_[j + 1]; ++row) {
      const double weight = weights.empty() ? 1 : weights[row];
      const std::array<double, 4>& basis = basis_[row];
      squares += weight * targets[row] * targets[row];
      for (int a = 0; a < 4; ++a) {
        const double weighted = weight * basis[a];
        cross[a] += weighted * targets[row];
        for (int b = a; b < 4; ++b) gram[a][b] += weighted * basis[b];
      }
    }
    sums.squares += squares;
    for (int a = 0; a < 4; ++a) {
      sums.cross[j + a] += cross[a];
      for (int b = a; b < 4; ++b) {
        sums.gram[j + a][b - a] += gram[a][b];
        // The B-splines sum to 1, so the whole Gram matrix sums to the weight.
        sums.weight += (a == b ? 1 : 2) * gram[a][b];
      }
    }
  }
  return sums;
}

Spline::Solution Spline::solve(const Sums& sums, double penalty) const {
  const std::size_t terms = roughness_.size();
  Band factor = sums.gram;
  for (std::size_t j = 0; j < terms; ++j) {
    for (int k = 0; k < 3; ++k) factor[j][k] += penalty * roughness_[j][k];
  }
  // L D Lᵀ, with the forward substitution along the way.
  std::vector<double> solved = sums.cross;
  double explained = 0;
  double log_determinant = 0;
  for (std::size_t j = 0; j < terms; ++j) {
    const double pivot = std::max(factor[j][0], 1e-13 * penalty);
    for (std::size_t k = 1; k < 4 && j + k < terms; ++k) {
      const double multiplier = factor[j][k] / pivot;
      for (std::size_t l = k; l < 4; ++l) factor[j + k][l - k] -= multiplier * factor[j][l];
      solved[j + k] -= multiplier * solved[j];
      factor[j][k] = multiplier;
    }
    explained += solved[j] * solved[j] / pivot;
    solved[j] /= pivot;
    log_determinant += std::log(pivot / penalty);
  }
  for (std::size_t j = terms; j-- > 0;) {
    for (std::size_t k = 1; k < 4 && j + k < terms; ++k) solved[j] -= factor[j][k] * solved[j + k];
  }
  // The floor keeps rounding from choosing the penalty of an exact fit.
  const double unexplained = std::max(sums.squares - explained, 0.0) + 1e-10 * sums.squares;
  return {std::move(solved),
          (basis_.size() - 2.0) * std::log(unexplained) + log_determinant + 2 * std::log(penalty)};
}

Array<double> Spline::values_of(std::span<const double> coefficients) const {
  Array<double> values(basis_.size());
  for (std::size_t j = 0; j + 1 < starts_.size(); ++j) {
    const double* c = &coefficients[j];
    for (std::size_t row = starts_[j]; row < starts_[j + 1]; ++row) {
      const std::array<double, 4>& b = basis_[row];
      values[row] = (b[0] * c[0] + b[1] * c[1]) + (b[2] * c[2] + b[3] * c[3]);
    }
  }
  return values;
}

SplineFit Spline::fit(std::span<const double> targets, std::span<const double> weights,
                      double penalty) const {
  return {values_of(solve(sums_of(targets, weights), penalty).coefficients), penalty};
}

SplineFit Spline::smooth(std::span<const double> targets, std::span<const double> weights) const {
  constexpr double kStiffest = 1e3;
  constexpr double kStep = 3;
  constexpr int kSteps = 22;
  const Sums sums = sums_of(targets, weights);
  double penalty = kStiffest * sums.weight;
  double best_penalty = penalty;
  Solution best = solve(sums, penalty);
  for (int step = 0; step < kSteps; ++step) {
    penalty /= kStep;
    Solution candidate = solve(sums, penalty);
    // With two distinct values every penalty ties, and rounding must not choose.
    if (candidate.deviance < best.deviance - 1e-3) {
      best = std::move(candidate);
      best_penalty = penalty;
    }
  }
  return {values_of(best.coefficients), best_penalty};
}

}  // namespace causant
