#include "copula/conditional/propagation.hpp"

#include "numeric/triangular.hpp"
#include "numeric/vector_math.hpp"

namespace causant::copula {
namespace {

constexpr double kJitter = 1e-6;
// Parallel updates can overshoot: no sweep moves a row's mean further than this.
constexpr double kLongestMove = 0.5;
// Negative sites may widen the posterior to this multiple of the prior's variance.
constexpr double kMostWidening = 2;

// The moments of z under the standard normal density times the likelihood at mean + deviation z.
struct Tilted {
  Tilted(const Batch& mean, const Batch& deviation, const Batch& squares, const Batch& product,
         const Batch& weight) {
    const QuadratureRule& rule = normal_rule();
    std::vector<Batch> logs;
    logs.reserve(rule.nodes.size());
    Batch most = -INFINITY;
    for (const double node : rule.nodes) {
      logs.push_back(weight *
                     Correlation(scaled_sum(deviation, node, mean)).log_density(squares, product));
      most = max(most, logs.back());
    }
    Batch mass = 0;
    for (std::size_t k = 0; k < logs.size(); ++k) {
      const Batch term = exp(logs[k] - most) * rule.weights[k];
      mass = mass + term;
      shift = scaled_sum(term, rule.nodes[k], shift);
      variance = scaled_sum(term, rule.nodes[k] * rule.nodes[k], variance);
    }
    log_mass = log(mass) + most;
    shift = shift / mass;
    // The rule cannot resolve a narrower peak. One against its end only seems narrow, and to
    // believe that would freeze the posterior where it is wrong.
    variance = if_below(abs(shift), 4, clamp(variance / mass - shift * shift, 0.05, INFINITY), 1);
  }

  Batch log_mass;
  Batch shift = 0;
  Batch variance = 0;
};

Array<double> row_products(const Matrix& a, const Matrix& b) {
  Array<double> sums(a.rows(), 0.0);
  for (std::size_t j = 0; j < a.columns(); ++j) {
    for (std::size_t i = 0; i < a.rows(); ++i) sums[i] += a(i, j) * b(i, j);
  }
  return sums;
}

}  // namespace

Batch Prior::bump(std::span<const Batch> points, std::size_t j) const {
  Batch exponent = 2 * tuned[0];
  for (std::size_t k = 0; k < dimension; ++k) {
    const Batch gap = points[k] - input(j, k);
    exponent = scaled_sum(gap * gap, -std::exp(-2 * tuned[2 + k]), exponent);
  }
  // Subnormal numbers would slow the matrix products.
  return exp(clamp(exponent, -100, INFINITY));
}

Propagation::Propagation(const PairData& data, const ScoreProducts& scores, const Context& context)
    : scores_(scores),
      weights_(data.weights),
      context_(context),
      points_(weights_.rows, data.conditions.size()),
      precisions_(weights_.rows, 0.0),
      shifts_(precisions_),
      by_mean_(precisions_),
      by_variance_(precisions_) {
  for (std::size_t k = 0; k < points_.columns(); ++k) {
    std::ranges::copy(middles(*data.conditions[k], weights_.rows), points_.column(k).begin());
  }
}

Matrix Propagation::bumps(ConstView points) const {
  Matrix values(points.rows, prior_.size());
  std::vector<Batch> batch(points.columns);
  for (std::size_t begin = 0; begin < points.rows; begin += Batch::kSize) {
    for (std::size_t k = 0; k < batch.size(); ++k) batch[k] = Batch(points.column(k), begin);
    for (std::size_t j = 0; j < prior_.size(); ++j)
      prior_.bump(batch, j).write(values.column(j), begin);
  }
  return values;
}

void Propagation::set_prior(const Prior& prior) {
  prior_ = prior;
  inputs_ = transposed(
      ConstView{&prior.tuned[prior.first_input()], prior.dimension, prior.size(), prior.dimension});
  whitener_ = input_bumps_ = bumps(inputs_);
  shift_and_scale(whitener_.cells(), prior.offset_variance(), 1);
  for (std::size_t j = 0; j < prior.size(); ++j) whitener_(j, j) += kJitter;
  if (!invert_cholesky_factor(whitener_, context_))
    fail(Status::numerical, "the covariance of the pseudo-inputs is singular");
  Matrix covariances = bumps_ = bumps(points_);
  shift_and_scale(covariances.cells(), prior.offset_variance(), 1);
  features_ = product(covariances, transposed(whitener_));
  left_over_ = row_products(features_, features_);
  shift_and_scale(left_over_, -(prior.variance() + prior.offset_variance() + kJitter), -1);
  update_posterior();
}

// The likelihood is not log-concave, so sites may be negative: too much so, they are halved.
void Propagation::update_posterior() {
  for (int attempt = 0; !try_posterior(); ++attempt) {
    if (attempt == 60) fail(Status::numerical, "expectation propagation has no proper posterior");
    for (std::size_t i = 0; i < weights_.rows; ++i) {
      if (precisions_[i] >= 0 && attempt < 30) continue;
      precisions_[i] /= 2;
      shifts_[i] /= 2;
    }
  }
}

bool Propagation::try_posterior() {
  const std::size_t size = prior_.size();
  Matrix weighted = features_;
  for (std::size_t j = 0; j < size; ++j)
    multiply_elements(weighted.column(j), precisions_, weighted.column(j));
  Matrix factor = cross_product(features_, weighted);
  for (std::size_t j = 0; j < size; ++j) factor(j, j) += 1;
  if (!invert_cholesky_factor(factor, context_)) return false;
  covariance_ = cross_product(factor);
  spread_ = product(features_, covariance_);
  row_variances_ = row_products(spread_, features_);
  const double widest = kMostWidening * (prior_.variance() + prior_.offset_variance());
  for (std::size_t i = 0; i < weights_.rows; ++i) {
    if (!(precisions_[i] * row_variances_[i] < 1 && row_variances_[i] < widest)) return false;
  }
  mean_.resize(size);
  row_means_.resize(weights_.rows);
  multiply_vector(spread_, Op::transposed, shifts_, mean_);
  multiply_vector(features_, Op::plain, mean_, row_means_);
  log_normaliser_ = causant::dot(row_means_, shifts_) / 2;
  for (std::size_t j = 0; j < size; ++j) log_normaliser_ += std::log(factor(j, j));
  return true;
}

double Propagation::sweep(double damping) {
  const Array<double> old_precisions = precisions_;
  const Array<double> old_shifts = shifts_;
  const Array<double> old_means = row_means_;
  evidence_ = log_normaliser_;
  for (std::size_t batch = 0, begin = 0; begin < weights_.rows; ++batch, begin += Batch::kSize) {
    context_.check_cancel();
    const Batch precision(precisions_, begin);
    const Batch shift(shifts_, begin);
    const Batch own_variance(row_variances_, begin);
    const Batch own_mean(row_means_, begin);
    const Batch kept = 1 - precision * own_variance;
    const Batch variance = own_variance / kept;
    const Batch mean = (own_mean - own_variance * shift) / kept;
    const Batch whole = variance + Batch(left_over_, begin);
    const Batch deviation = sqrt(whole);
    const Batch& weight = weights_.batches[batch];
    const Tilted tilted(mean + prior_.mean, deviation, scores_.squares[batch],
                        scores_.product[batch], weight);
    const Batch slope = tilted.shift / deviation;
    const Batch curvature = (1 - tilted.variance) / whole;
    slope.write(by_mean_, begin);
    ((slope * slope - curvature) * 0.5).write(by_variance_, begin);
    const Batch site_mass = (log(kept) + shift * shift * own_variance +
                             (2 * shift * mean - precision * mean * mean) * kept) *
                            0.5;
    evidence_ += dot(tilted.log_mass - site_mass, if_below(weight, 1e-300, 0, 1));
    const Batch room = 1 - curvature * variance;
    scaled_sum(curvature / room - precision, damping, precision).write(precisions_, begin);
    scaled_sum((slope + curvature * mean) / room - shift, damping, shift).write(shifts_, begin);
  }
  for (int halvings = 0;; ++halvings) {
    update_posterior();
    Array<double> change = old_means;
    add_scaled(row_means_, -1, change);
    const double move = largest_magnitude(change);
    if (move <= kLongestMove || halvings == 20) return move;
    for (std::size_t i = 0; i < weights_.rows; ++i) {
      precisions_[i] = (precisions_[i] + old_precisions[i]) / 2;
      shifts_[i] = (shifts_[i] + old_shifts[i]) / 2;
    }
  }
}

// `slopes` are the evidence's derivatives in the covariances of `points` with the pseudo-inputs.
void Propagation::add_kernel_gradient(ConstView points, const Matrix& bumps, const Matrix& slopes,
                                      double input_share, std::span<double> gradient) const {
  gradient[1] += 2 * prior_.offset_variance() * sum(slopes.cells());
  Array<double> pulls(points.rows);
  Array<double> gaps(points.rows);
  for (std::size_t j = 0; j < prior_.size(); ++j) {
    gradient[0] += 2 * causant::dot(slopes.column(j), bumps.column(j));
    for (std::size_t k = 0; k < prior_.dimension; ++k) {
      const double rate = 2 / std::pow(prior_.length(k), 2);
      std::ranges::copy(points.column(k), gaps.begin());
      shift_and_scale(gaps, -prior_.input(j, k), 1);
      multiply_elements(slopes.column(j), bumps.column(j), pulls);
      multiply_elements(pulls, gaps, pulls);
      gradient[2 + k] += rate * causant::dot(pulls, gaps);
      gradient[prior_.first_input() + j * prior_.dimension + k] += input_share * rate * sum(pulls);
    }
  }
}

std::vector<double> Propagation::evidence_gradient() const {
  // A row's cavity has the mean μ + Σφ (precision g - shift) / kept, and maps φ to Σφ / kept.
  Array<double> along_spread(weights_.rows);
  for (std::size_t i = 0; i < weights_.rows; ++i) {
    along_spread[i] =
        (by_mean_[i] * (precisions_[i] * row_means_[i] - shifts_[i]) + 2 * by_variance_[i]) /
        (1 - precisions_[i] * row_variances_[i]);
  }
  Matrix by_feature(weights_.rows, prior_.size());
  for (std::size_t j = 0; j < prior_.size(); ++j) {
    for (std::size_t i = 0; i < weights_.rows; ++i) {
      by_feature(i, j) = by_mean_[i] * mean_[j] + along_spread[i] * spread_(i, j) -
                         2 * by_variance_[i] * features_(i, j);
    }
  }
  // Through Φ = K L⁻ᵀ. A rotation of Φ changes nothing, so only the symmetric part counts.
  Matrix inner = cross_product(features_, by_feature);
  add_scaled(transposed(inner).cells(), 1, inner.cells());
  shift_and_scale(inner.cells(), 0, -0.25);
  std::vector<double> gradient(prior_.tuned.size(), 0.0);
  gradient[0] = 2 * prior_.variance() * sum(by_variance_);
  gradient[1] = 2 * prior_.offset_variance() * sum(by_variance_);
  add_kernel_gradient(points_, bumps_, product(by_feature, whitener_), 1, gradient);
  add_kernel_gradient(inputs_, input_bumps_, cross_product(whitener_, product(inner, whitener_)), 2,
                      gradient);
  return gradient;
}

Posterior Propagation::posterior() const {
  Posterior found = {prior_, std::vector<double>(prior_.size()), {}, evidence_, 1};
  multiply_vector(whitener_, Op::transposed, mean_, found.weights);
  Matrix learned = covariance_;
  shift_and_scale(learned.cells(), 0, -1);
  for (std::size_t j = 0; j < prior_.size(); ++j)
    found.parameter_count += std::max(0.0, learned(j, j) += 1);
  const Matrix explained = cross_product(whitener_, product(learned, whitener_));
  found.explained.assign(explained.cells().begin(), explained.cells().end());
  return found;
}

}  // namespace causant::copula
