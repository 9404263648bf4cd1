// Gaussian copulas whose Kendall's τ is 2Φ(f) - 1, for a latent f that depends on other variables.
#pragma once

#include "copula/pair/fit.hpp"
#include "numeric/batch/quadrature.hpp"

namespace causant::copula {

// Beyond this, τ stays at ±0.999.
inline constexpr double kLatentReach = 3.3;

struct Correlation {
  explicit Correlation(const Batch& latent);
  // Of normal scores whose sum of squares and product are given, over `count` rows.
  Batch log_density(const Batch& squares, const Batch& product, const Batch& count = 1) const;

  Batch rho;
  Batch root;  // √(1 - ρ²)
};

// Integrates against the standard normal density.
const QuadratureRule& normal_rule();

// The normal scores of a pair, as the Gaussian likelihood needs them.
struct ScoreProducts {
  explicit ScoreProducts(const PairData& data);
  // The constant f that is most likely.
  double best_constant(const RowWeights& weights) const;

  std::vector<Batch> squares;  // x² + y²
  std::vector<Batch> product;  // x y
};

class LatentCopula : public NamedCopula {
 public:
  // The normal distribution of f, whose deviation counts only if the copula is uncertain.
  virtual void latent(std::span<const Batch> conditions, Batch& mean, Batch& deviation) const = 0;

  bool is_conditional() const final { return true; }
  // The mixture over f, which is again a copula.
  PairPtr at(std::span<const Batch> conditions) const final;
  void local_tau(std::span<const Batch> conditions, Batch& mean, Batch& deviation) const final;
  // Its mean over the rows that it was fitted to.
  double tau() const final { return mean_tau_; }
  void compute(const Batch& u, const Batch& v, const Wanted& wanted) const final;

  void average_tau_over(const PairData& data);

 protected:
  explicit LatentCopula(bool is_uncertain, double mean_tau = 0)
      : is_uncertain_(is_uncertain), mean_tau_(mean_tau) {}

 private:
  bool is_uncertain_;
  double mean_tau_;
};

}  // namespace causant::copula
