// Sparse expectation propagation for the latent function of a Gaussian copula.
//
// Under the FITC prior f_i = mean + φ_iᵀw + ε_i, where w is standard normal, φ = L⁻¹k holds the
// whitened covariances with the pseudo-inputs, and ε_i has the variance that they leave over. Each
// row's likelihood, with ε_i integrated out, becomes a Gaussian site on φ_iᵀw.
#pragma once

#include "copula/conditional/latent.hpp"

namespace causant::copula {

// k(a, b) = σ² exp(-Σ (a_k - b_k)² / λ_k²) + σ₀²
struct Prior {
  std::size_t dimension;
  double mean;
  // log σ, log σ₀, each log λ, and then the pseudo-inputs one by one.
  std::vector<double> tuned;

  std::size_t first_input() const { return 2 + dimension; }
  std::size_t size() const { return (tuned.size() - first_input()) / dimension; }
  double variance() const { return std::exp(2 * tuned[0]); }
  double offset_variance() const { return std::exp(2 * tuned[1]); }
  double length(std::size_t k) const { return std::exp(tuned[2 + k]); }
  double input(std::size_t j, std::size_t k) const {
    return tuned[first_input() + j * dimension + k];
  }
  // The covariance with pseudo-input j, without σ₀².
  Batch bump(std::span<const Batch> points, std::size_t j) const;
};

// With k the covariances with the pseudo-inputs, f has the mean kᵀ weights above the prior's, and
// the variance kᵀ explained k below it.
struct Posterior {
  Prior prior;
  std::vector<double> weights;
  std::vector<double> explained;
  double evidence;
  double parameter_count;
};

class Propagation {
 public:
  Propagation(const PairData& data, const ScoreProducts& scores, const Context& context);

  // Keeps the sites.
  void set_prior(const Prior& prior);
  // Moves all sites at once, by `damping` of the way. Returns the largest change in a mean.
  double sweep(double damping);
  // In Prior::tuned, with the cavities of the last sweep held: exact once it has converged.
  std::vector<double> evidence_gradient() const;
  Posterior posterior() const;

 private:
  void update_posterior();
  bool try_posterior();
  Matrix bumps(ConstView points) const;
  void add_kernel_gradient(ConstView points, const Matrix& bumps, const Matrix& slopes,
                           double input_share, std::span<double> gradient) const;

  const ScoreProducts& scores_;
  const RowWeights& weights_;
  const Context& context_;
  Matrix points_;
  Prior prior_;
  Matrix inputs_, bumps_, input_bumps_, whitener_, features_;
  Array<double> left_over_;
  // The sites exp(-precision g² / 2 + shift g).
  Array<double> precisions_, shifts_;
  // Of w, and of each row's g = φᵀw.
  Matrix covariance_, spread_;
  Array<double> mean_, row_means_, row_variances_;
  double log_normaliser_ = 0;
  // From the last sweep: the derivatives of each row's log Z in its cavity's mean and variance.
  Array<double> by_mean_, by_variance_;
  double evidence_ = 0;
};

}  // namespace causant::copula
