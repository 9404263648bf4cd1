#include "density/multivariate/mixture.hpp"

#include <numeric>

#include "density/multivariate/row_math.hpp"
#include "numeric/batch/normal.hpp"
#include "numeric/distributions.hpp"
#include "numeric/vector_math.hpp"

namespace causant::density {

Mixture Mixture::load(const Fields& fields, std::size_t width) {
  Mixture mixture = {fields.numbers<double>("weights")};
  const std::size_t size = mixture.size();
  if (size == 0 || std::ranges::min(mixture.weights) < 0 ||
      std::abs(sum(mixture.weights) - 1) > 1e-9) {
    fail_damaged("a mixture's weights are not probabilities");
  }
  const std::vector<double>& means = fields.numbers<double>("means", size * width);
  const std::vector<double>& cells = fields.numbers<double>("covariances", size * width * width);
  const Context context;
  for (std::size_t k = 0; k < size; ++k) {
    const double* mean = &means[k * width];
    mixture.components.emplace_back(
        std::vector(mean, mean + width),
        Matrix(ConstView{&cells[k * width * width], width, width, width}), context);
    // Beyond these, squares would overflow.
    for (std::size_t j = 0; j < width; ++j) {
      if (std::abs(mean[j]) > 1e120 || !(mixture.components.back().deviation_after(j) > 1e-20))
        fail_damaged("a mixture's component is too far or too narrow");
    }
  }
  return mixture;
}

void Mixture::save(Fields& fields) const {
  std::vector<double> means, cells;
  for (const Gaussian& component : components) {
    std::ranges::copy(component.mean(), std::back_inserter(means));
    std::ranges::copy(component.covariance().cells(), std::back_inserter(cells));
  }
  fields.set("weights", weights);
  fields.set("means", std::move(means));
  fields.set("covariances", std::move(cells));
}

void Mixture::posterior(ConstView rows, View shares, std::span<double> log_densities) const {
  for (std::size_t k = 0; k < size(); ++k)
    components[k].log_densities(rows, std::log(weights[k]), shares.column(k));
  logs_to_shares(shares, log_densities);
}

Matrix Mixture::posterior(ConstView rows) const {
  Matrix shares(rows.rows, size());
  Array<double> unused(rows.rows);
  posterior(rows, shares, unused);
  return shares;
}

void Mixture::log_densities(ConstView rows, std::span<double> out) const {
  if (size() == 1) return components.front().log_densities(rows, 0, out);
  Matrix shares(rows.rows, size());
  posterior(rows, shares, out);
}

Mixture Mixture::marginal(const Positions& columns, const Context& context) const {
  Mixture mixture = {weights};
  for (const Gaussian& component : components)
    mixture.components.push_back(component.marginal(columns, context));
  return mixture;
}

Mixture Mixture::conditional(const Evidence& evidence, const Positions& kept,
                             const Context& context) const {
  Positions order = evidence.known;
  order.insert(order.end(), kept.begin(), kept.end());
  Mixture mixture = marginal(order, context);
  std::ranges::copy(mixture.posterior(evidence.row()).cells(), mixture.weights.begin());
  for (Gaussian& component : mixture.components)
    component = component.conditional(evidence.row(), context);
  return mixture;
}

Pick pick(ConstView shares, std::size_t i, double uniform) {
  Pick last = {0, 0.5};
  for (std::size_t k = 0; k < shares.columns && uniform >= 0; ++k) {
    if (shares(i, k) > 0) last = {k, std::clamp(uniform / shares(i, k), 0x1p-53, 1 - 0x1p-53)};
    uniform -= shares(i, k);
  }
  return last;
}

Lottery::Lottery(Array<double> shares) : cumulative_(std::move(shares)) {
  std::partial_sum(cumulative_.begin(), cumulative_.end(), cumulative_.begin());
}

std::size_t Lottery::winner(double uniform) const {
  return std::lower_bound(cumulative_.begin(), cumulative_.end() - 1,
                          uniform * cumulative_.back()) -
         cumulative_.begin();
}

void LineMixture::add(double weight, double mean, double deviation) {
  if (weight < 1e-25) return;
  weights_.push_back(weight);
  means_.push_back(mean);
  deviations_.push_back(deviation);
}

void LineMixture::summarise(std::span<const double> levels, View answers, std::size_t i) const {
  const double mean = dot(weights_, means_);
  double variance = 0;
  for (std::size_t k = 0; k < weights_.size(); ++k) {
    const double gap = means_[k] - mean;
    variance += weights_[k] * (gap * gap + deviations_[k] * deviations_[k]);
  }
  answers(i, 0) = mean;
  answers(i, 1) = std::sqrt(variance);
  for (std::size_t k = 0; k < levels.size(); ++k)
    answers(i, 2 + k) = quantile(levels[k], mean + answers(i, 1) * normal_quantile(levels[k]));
}

// Newton's method, within the components' own quantiles. It works in the nearer tail.
double LineMixture::quantile(double level, double start) const {
  const double score = normal_quantile(level);
  const double side = level < 0.5 ? 1 : -1;
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (std::size_t k = 0; k < weights_.size(); ++k) {
    low = std::min(low, means_[k] + deviations_[k] * score);
    high = std::max(high, means_[k] + deviations_[k] * score);
  }
  const double tail = std::min(level, 1 - level);
  double x = std::clamp(start, low, high);
  for (int step = 0; step < 200 && low < high; ++step) {
    double mass = 0;
    double slope = 0;
    for (std::size_t begin = 0; begin < weights_.size(); begin += Batch::kSize) {
      Batch weights(weights_, begin);
      std::fill(weights.lanes + std::min(Batch::kSize, weights_.size() - begin),
                weights.lanes + Batch::kSize, 0.0);
      const Batch deviations(deviations_, begin);
      const Batch z = (x - Batch(means_, begin)) / deviations;
      mass += dot(weights, normal_cdf(z * side));
      slope += dot(weights, exp(affine(z * z, -0.5, -kLogRootTwoPi)) / deviations);
    }
    const double excess = side * (mass - tail);
    if (std::abs(excess) <= 1e-12 * tail) break;
    (excess > 0 ? high : low) = x;
    const double newton = x - excess / slope;
    const bool is_trusted = newton > low && newton < high && (step < 12 || step % 2);
    const double next = is_trusted ? newton : (low + high) / 2;
    if (next == x) break;
    x = next;
  }
  return x;
}

}  // namespace causant::density
