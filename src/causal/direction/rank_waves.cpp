#include "causal/direction/rank_waves.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numeric/blas.hpp"
#include "numeric/lapack.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"
#include "numeric/weighted_chi_square.hpp"

namespace causant::direction {
namespace {

using Weights = std::array<double, RankWaves::kWaves>;

Weights falling_as(double power) {
  Weights weights{};
  for (std::size_t k = 0; k < weights.size(); ++k) weights[k] = std::pow(k + 1, -power);
  return weights;
}

const Weights& coarse_weights() {
  static const Weights weights = falling_as(2);
  return weights;
}

const Weights& fine_weights() {
  static const Weights weights = falling_as(0.5);
  return weights;
}

double weighted_squares(const Matrix& cross, const Weights& weights) {
  double total = 0;
  for (std::size_t j = 0; j < weights.size(); ++j) {
    for (std::size_t i = 0; i < weights.size(); ++i) {
      total += weights[i] * weights[j] * cross(i, j) * cross(i, j);
    }
  }
  return total;
}

std::vector<double> weighted_spectrum(Matrix products, const Weights& weights) {
  for (std::size_t j = 0; j < weights.size(); ++j) {
    for (std::size_t i = 0; i < weights.size(); ++i) {
      products(i, j) *= std::sqrt(weights[i] * weights[j]);
    }
  }
  std::vector<double> values = symmetric_eigenvalues(std::move(products));
  const double least = 1e-9 * std::max(values.front(), 1.0);
  std::erase_if(values, [&](double value) { return value < least; });
  return values;
}

}  // namespace

RankWaves::RankWaves(std::span<const double> values) : waves_(values.size(), kWaves) {
  const Array<double> scores = uniform_scores(values);
  for (std::size_t k = 0; k < kWaves; ++k) {
    const std::span<double> wave = waves_.column(k);
    std::ranges::copy(scores, wave.begin());
    shift_and_scale(wave, 0, k + 1);
    cosines_of_half_turns(wave, 0, 1);
    shift_and_scale(wave, -sum(wave) / wave.size(), 1);
    squares_.push_back(dot(wave, wave));
  }
}

RankWaves::Dependence RankWaves::dependence(const RankWaves& other) const {
  const Matrix cross = cross_product(waves_, other.waves_);
  const auto statistic = [&](const Weights& weights) {
    const double expected = dot(weights, squares_) * dot(weights, other.squares_) / waves_.rows();
    return expected > 1e-9 ? weighted_squares(cross, weights) / expected : 0;
  };
  return {statistic(coarse_weights()), statistic(fine_weights())};
}

double RankWaves::p_value(const RankWaves& other) const {
  const Matrix cross = cross_product(waves_, other.waves_);
  const Matrix own_products = cross_product(waves_);
  const Matrix other_products = cross_product(other.waves_);
  const auto tail = [&](const Weights& weights) {
    const std::vector<double> others = weighted_spectrum(other_products, weights);
    std::vector<double> products;
    for (const double own : weighted_spectrum(own_products, weights)) {
      for (const double value : others) products.push_back(own * value / waves_.rows());
    }
    if (products.empty()) return 1.0;
    return weighted_chi_square_tail(weighted_squares(cross, weights), products).p;
  };
  return std::min(1.0, 2 * std::min(tail(coarse_weights()), tail(fine_weights())));
}

}  // namespace causant::direction
