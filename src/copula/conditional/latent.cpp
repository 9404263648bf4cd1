#include "copula/conditional/latent.hpp"

#include "numeric/batch/normal.hpp"
#include "numeric/vector_math.hpp"

namespace causant::copula {
namespace {

Batch tau_of(const Batch& latent) {
  return affine(normal_cdf(clamp(latent, -kLatentReach, kLatentReach)), 2, -1);
}

// In each lane, a mixture of Gaussian copulas.
class Blend : public PairCopula {
 public:
  Blend(const Batch& mean, const Batch& deviation, const QuadratureRule& rule)
      : weights_(rule.weights) {
    parts_.reserve(weights_.size());
    for (const double node : rule.nodes) parts_.emplace_back(scaled_sum(deviation, node, mean));
  }

 private:
  void compute(const Batch& u, const Batch& v, const Wanted& wanted) const override {
    if (wanted.cdf) {
      fail(Status::invalid_argument,
           "a conditional copula has no distribution function here, so its two columns can be "
           "neither discrete nor censored");
    }
    const Batch x = normal_quantile(u);
    const Batch y = normal_quantile(v);
    const Batch squares = x * x + y * y;
    const Batch product = x * y;
    if (wanted.log_density) *wanted.log_density = -INFINITY;
    if (wanted.h1) *wanted.h1 = 0;
    if (wanted.h2) *wanted.h2 = 0;
    for (std::size_t k = 0; k < parts_.size(); ++k) {
      const Correlation& part = parts_[k];
      if (wanted.log_density) {
        *wanted.log_density = log_sum_exp(
            *wanted.log_density, part.log_density(squares, product) + std::log(weights_[k]));
      }
      if (wanted.h1)
        *wanted.h1 =
            scaled_sum(normal_cdf((y - part.rho * x) / part.root), weights_[k], *wanted.h1);
      if (wanted.h2)
        *wanted.h2 =
            scaled_sum(normal_cdf((x - part.rho * y) / part.root), weights_[k], *wanted.h2);
    }
  }

  std::vector<Correlation> parts_;
  const std::vector<double>& weights_;
};

}  // namespace

Correlation::Correlation(const Batch& latent) : rho(tau_of(latent) * 0.5), root(rho) {
  cosines_of_half_turns(rho.lanes, -0.5, 1);
  cosines_of_half_turns(root.lanes, 0, 1);
}

Batch Correlation::log_density(const Batch& squares, const Batch& product,
                               const Batch& count) const {
  return rho * scaled_sum(rho * squares, -0.5, product) / (root * root) - count * log(root);
}

// The trapezium rule, which for smooth integrands converges as fast as Gauss-Hermite.
const QuadratureRule& normal_rule() {
  static const QuadratureRule rule = [] {
    QuadratureRule made;
    for (int k = -10; k <= 10; ++k) {
      made.nodes.push_back(0.6 * k);
      made.weights.push_back(std::exp(-0.18 * k * k));
    }
    shift_and_scale(made.weights, 0, 1 / sum(made.weights));
    return made;
  }();
  return rule;
}

ScoreProducts::ScoreProducts(const PairData& data) {
  for (std::size_t batch = 0; batch < data.u.size(); ++batch) {
    const Batch x = normal_quantile(interior(data.u[batch].middle()));
    const Batch y = normal_quantile(interior(data.v[batch].middle()));
    squares.push_back(x * x + y * y);
    product.push_back(x * y);
  }
}

double ScoreProducts::best_constant(const RowWeights& weights) const {
  double all_squares = 0;
  double all_products = 0;
  for (std::size_t batch = 0; batch < squares.size(); ++batch) {
    all_squares += dot(squares[batch], weights.batches[batch]);
    all_products += dot(product[batch], weights.batches[batch]);
  }
  const Bounds bounds = {-kLatentReach, kLatentReach};
  const auto likelihood = [&](std::span<const double> f) {
    return Correlation(f[0]).log_density(all_squares, all_products, weights.count)[0];
  };
  return maximise(likelihood, {std::copysign(0.1, all_products)}, {&bounds, 1}).at[0];
}

PairPtr LatentCopula::at(std::span<const Batch> conditions) const {
  static const QuadratureRule certain = {{0}, {1}};
  Batch mean;
  Batch deviation = 0;
  latent(conditions, mean, deviation);
  return std::make_shared<Blend>(mean, deviation, is_uncertain_ ? normal_rule() : certain);
}

void LatentCopula::local_tau(std::span<const Batch> conditions, Batch& mean,
                             Batch& deviation) const {
  Batch centre;
  Batch spread = 0;
  latent(conditions, centre, spread);
  const QuadratureRule& rule = normal_rule();
  Batch square = 0;
  mean = 0;
  for (std::size_t k = 0; k < rule.nodes.size(); ++k) {
    const Batch tau = tau_of(scaled_sum(spread, rule.nodes[k], centre));
    mean = scaled_sum(tau, rule.weights[k], mean);
    square = scaled_sum(tau * tau, rule.weights[k], square);
  }
  deviation = is_uncertain_ ? sqrt(clamp(square - mean * mean, 0, 1)) : NAN;
}

void LatentCopula::compute(const Batch& /*u*/, const Batch& /*v*/, const Wanted& /*wanted*/) const {
  fail(Status::internal, "a conditional copula was evaluated without its conditions");
}

void LatentCopula::average_tau_over(const PairData& data) {
  mean_tau_ = 0;
  std::vector<Batch> conditions(data.conditions.size());
  for (std::size_t batch = 0; batch < data.u.size(); ++batch) {
    for (std::size_t k = 0; k < conditions.size(); ++k)
      conditions[k] = (*data.conditions[k])[batch].middle();
    Batch mean;
    Batch deviation;
    local_tau(conditions, mean, deviation);
    mean_tau_ += dot(mean, data.weights.batches[batch]) / data.weights.count;
  }
}

}  // namespace causant::copula
