#include "copula/conditional/process.hpp"

#include "copula/conditional/propagation.hpp"
#include "numeric/ranks.hpp"

namespace causant::copula {
namespace {

constexpr int kTuningSteps = 80;
constexpr int kMostSweeps = 60;

class ProcessCopula : public LatentCopula {
 public:
  explicit ProcessCopula(Posterior posterior, double mean_tau = 0)
      : LatentCopula(true, mean_tau), posterior_(std::move(posterior)) {
    parameters_ = {posterior_.evidence, std::sqrt(posterior_.prior.variance())};
    for (std::size_t k = 0; k < posterior_.prior.dimension; ++k)
      parameters_.push_back(posterior_.prior.length(k));
  }

  void latent(std::span<const Batch> conditions, Batch& mean, Batch& deviation) const override {
    const Prior& prior = posterior_.prior;
    std::vector<Batch> covariances;
    covariances.reserve(prior.size());
    Batch variance = prior.variance() + prior.offset_variance();
    mean = prior.mean;
    for (std::size_t j = 0; j < prior.size(); ++j) {
      covariances.push_back(prior.bump(conditions, j) + prior.offset_variance());
      mean = scaled_sum(covariances[j], posterior_.weights[j], mean);
      Batch explained = covariances[j] * posterior_.explained[j * prior.size() + j];
      for (std::size_t i = 0; i < j; ++i) {
        explained =
            scaled_sum(covariances[i], 2 * posterior_.explained[j * prior.size() + i], explained);
      }
      variance = variance - explained * covariances[j];
    }
    deviation = sqrt(clamp(variance, 0, INFINITY));
  }

  std::string name() const override { return "gp"; }
  // The log evidence, the prior deviation, and a length scale for each condition.
  Parameters parameters() const override { return parameters_; }
  double parameter_count() const override { return posterior_.parameter_count; }
  void save(Fields& fields) const override {
    fields.set("prior", posterior_.prior.tuned);
    fields.set("weights", posterior_.weights);
    fields.set("explained", posterior_.explained);
    fields.set("summary", std::vector{posterior_.prior.mean, posterior_.evidence,
                                      posterior_.parameter_count, tau()});
  }

 private:
  Posterior posterior_;
  std::vector<double> parameters_;
};

// The pseudo-inputs start at evenly spaced rows of the sorted conditions.
Prior starting_prior(const PairData& data, std::size_t pseudo_inputs, double mean) {
  std::vector<ColumnPtr> columns;
  columns.reserve(data.conditions.size());
  for (const Levels* levels : data.conditions)
    columns.push_back(numeric_column("", middles(*levels, data.weights.rows)));
  const Array<Row> order = row_order(Table(columns));
  const std::size_t size = std::min(pseudo_inputs, order.size());
  Prior prior = {columns.size(), mean, {std::log(0.3), std::log(0.1)}};
  prior.tuned.insert(prior.tuned.end(), columns.size(), std::log(0.2 * std::sqrt(columns.size())));
  for (std::size_t j = 0; j < size; ++j) {
    for (const ColumnPtr& column : columns)
      prior.tuned.push_back(column->values[order[(2 * j + 1) * order.size() / (2 * size)]]);
  }
  return prior;
}

// Adam's steps, which need no scale for the gradient, and tolerate that it moves with the sites.
class Ascent {
 public:
  explicit Ascent(std::size_t size) : drift_(size, 0.0), power_(size, 0.0) {}

  void step(Prior& prior, std::span<const double> gradient) {
    ++steps_;
    const double pace = std::min(1.0, 2.5 * (kTuningSteps + 1 - steps_) / kTuningSteps);
    for (std::size_t k = 0; k < gradient.size(); ++k) {
      if (!std::isfinite(gradient[k])) continue;
      drift_[k] += 0.3 * (gradient[k] - drift_[k]);
      power_[k] += 0.1 * (gradient[k] * gradient[k] - power_[k]);
      const double move =
          pace * drift_[k] / (std::sqrt(power_[k] / (1 - std::pow(0.9, steps_))) + 1e-3);
      const bool is_scale = k < prior.first_input();
      prior.tuned[k] = is_scale ? std::clamp(prior.tuned[k] + 0.1 * move, -6.0, k < 2 ? 0.7 : 3.0)
                                : prior.tuned[k] + 0.005 * move;
    }
  }

 private:
  std::vector<double> drift_;
  std::vector<double> power_;
  int steps_ = 0;
};

}  // namespace

NamedPtr fit_process(const PairData& data, std::size_t pseudo_inputs, const Context& context) {
  context.require_memory(48.0 * data.weights.rows * pseudo_inputs, "a Gaussian-process copula",
                         "fewer pseudo_inputs need less");
  const ScoreProducts scores(data);
  Prior prior = starting_prior(data, pseudo_inputs, scores.best_constant(data.weights));
  Propagation propagation(data, scores, context);
  propagation.set_prior(prior);
  for (int sweep = 0; sweep < 3; ++sweep) propagation.sweep(0.5);
  Ascent ascent(prior.tuned.size());
  for (int step = 0; step < kTuningSteps; ++step) {
    ascent.step(prior, propagation.evidence_gradient());
    propagation.set_prior(prior);
    propagation.sweep(0.5);
  }
  for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
    if (propagation.sweep(0.5 * std::pow(0.97, sweep)) < 1e-4) break;
  }
  const auto copula = std::make_shared<ProcessCopula>(propagation.posterior());
  copula->average_tau_over(data);
  return copula;
}

NamedPtr load_process(const Fields& fields, std::size_t conditions) {
  const std::vector<double>& summary = fields.numbers<double>("summary", 4);
  const std::vector<double>& weights = fields.numbers<double>("weights");
  if (conditions == 0 || weights.empty())
    fail_damaged("a Gaussian-process copula has no conditions or no pseudo-inputs");
  const Prior prior = {conditions, summary[0],
                       fields.numbers<double>("prior", 2 + conditions * (1 + weights.size()))};
  if (std::ranges::any_of(std::span(prior.tuned).first(prior.first_input()),
                          [](double x) { return std::abs(x) > 20; })) {
    fail_damaged("a scale of a Gaussian-process copula is out of range");
  }
  return std::make_shared<ProcessCopula>(
      Posterior{prior, weights,
                fields.numbers<double>("explained", weights.size() * weights.size()), summary[1],
                summary[2]},
      summary[3]);
}

}  // namespace causant::copula
