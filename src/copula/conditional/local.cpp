#include "copula/conditional/local.hpp"

#include <numbers>

#include "copula/conditional/latent.hpp"
#include "numeric/batch/normal.hpp"

namespace causant::copula {
namespace {

constexpr std::size_t kBins = Batch::kSize;
constexpr int kBandwidths = 30;

// Linear between the bins' centres.
Batch interpolated(const Batch& at_bins, const Batch& levels) {
  Batch values = clamp(affine(levels, kBins, -0.5), 0, kBins - 1);
  for (double& position : values.lanes) {
    const std::size_t bin = std::min(static_cast<std::size_t>(position), kBins - 2);
    position = at_bins[bin] + (position - bin) * (at_bins[bin + 1] - at_bins[bin]);
  }
  return values;
}

class LocalCopula : public LatentCopula {
 public:
  LocalCopula(const Batch& curve, double bandwidth, double parameter_count, double mean_tau = 0)
      : LatentCopula(false, mean_tau),
        curve_(curve),
        bandwidth_(bandwidth),
        parameter_count_(parameter_count) {}

  void latent(std::span<const Batch> conditions, Batch& mean, Batch& /*deviation*/) const override {
    mean = interpolated(curve_, conditions[0]);
  }
  std::string name() const override { return "local"; }
  Parameters parameters() const override { return {&bandwidth_, 1}; }
  double parameter_count() const override { return parameter_count_; }
  void save(Fields& fields) const override {
    fields.set("curve", std::vector(curve_.lanes, curve_.lanes + kBins));
    fields.set("summary", std::vector{bandwidth_, parameter_count_, tau()});
  }

 private:
  Batch curve_;
  double bandwidth_;
  double parameter_count_;
};

struct Totals {
  Batch count = 0, squares = 0, product = 0;
};

// The log-likelihood's derivative in f, and its expected curvature.
struct Scoring {
  Scoring(const Batch& f, const Totals& totals) {
    const Correlation at(f);
    const Batch rest = at.root * at.root;
    const Batch more = 1 + at.rho * at.rho;
    // dρ/df / (1 - ρ²)
    const Batch rate =
        exp(affine(f * f, -0.5, std::log(std::numbers::pi) - kLogRootTwoPi)) / at.root;
    score =
        rate * (at.rho * totals.count + (more * totals.product - at.rho * totals.squares) / rest);
    information = totals.count * more * rate * rate;
  }
  Batch score, information;
};

struct Curve {
  Batch values;
  Batch leverage;  // How far f at a bin moves for a unit of score there.
};

Curve fit_curve(const Totals& bins, double bandwidth, double start) {
  // A little of the constant fit decides windows that hold few rows.
  constexpr double kRidge = 0.1;
  Curve curve;
  Batch offsets;
  for (std::size_t centre = 0; centre < kBins; ++centre) {
    for (std::size_t bin = 0; bin < kBins; ++bin)
      offsets[bin] = (static_cast<double>(bin) - centre) / (kBins * bandwidth);
    const Batch kernel = clamp(1 - offsets * offsets, 0, 1);
    const Batch tilted = kernel * offsets;
    const Batch bent = tilted * offsets;
    double value = start;
    double slope = 0;
    for (int round = 0; round < 50; ++round) {
      const Scoring at(clamp(affine(offsets, slope, value), -kLatentReach, kLatentReach), bins);
      const double aa = dot(kernel, at.information) + kRidge;
      const double ab = dot(tilted, at.information);
      const double bb = dot(bent, at.information) + kRidge;
      const double a = dot(kernel, at.score) - kRidge * (value - start);
      const double b = dot(tilted, at.score) - kRidge * slope;
      const double determinant = aa * bb - ab * ab;
      const double rise = (bb * a - ab * b) / determinant;
      const double tilt = (aa * b - ab * a) / determinant;
      // Damped, and ever more so, since scoring can swing where the model fits badly.
      const double share = 1 / (1 + round / 10.0 + 3 * std::abs(rise) +
                                3 * std::abs(tilt) / std::max(1.0, bandwidth));
      value = std::clamp(value + share * rise, -kLatentReach, kLatentReach);
      slope += share * tilt;
      curve.leverage[centre] = bb / determinant;
      if (std::abs(rise) + std::abs(tilt) < 1e-4) break;
    }
    curve.values[centre] = value;
  }
  return curve;
}

}  // namespace

NamedPtr fit_local(const PairData& data, const Context& context) {
  const ScoreProducts scores(data);
  const Levels& levels = *data.conditions.front();
  Totals bins;
  for (std::size_t batch = 0; batch < levels.size(); ++batch) {
    const Batch positions = levels[batch].middle() * kBins;
    for (std::size_t lane = 0; lane < Batch::kSize; ++lane) {
      const std::size_t bin = std::min(static_cast<std::size_t>(positions[lane]), kBins - 1);
      const double weight = data.weights.batches[batch][lane];
      bins.count[bin] += weight;
      bins.squares[bin] += weight * scores.squares[batch][lane];
      bins.product[bin] += weight * scores.product[batch][lane];
    }
  }
  const double start = scores.best_constant(data.weights);
  std::shared_ptr<LocalCopula> best;
  double best_score = 0;
  for (int k = kBandwidths; k-- > 0;) {
    context.check_cancel();
    const double bandwidth = 0.05 * std::pow(200, k / (kBandwidths - 1.0));
    const Curve curve = fit_curve(bins, bandwidth, start);
    double held_out = 0;
    for (std::size_t batch = 0; batch < levels.size(); ++batch) {
      const Totals rows = {1, scores.squares[batch], scores.product[batch]};
      const Batch& weights = data.weights.batches[batch];
      const Batch f = interpolated(curve.values, levels[batch].middle());
      const Batch pull =
          weights * Scoring(f, rows).score * interpolated(curve.leverage, levels[batch].middle());
      held_out += dot(Correlation(f - pull).log_density(rows.squares, rows.product), weights);
    }
    if (best && !(held_out > best_score)) continue;
    best_score = held_out;
    best = std::make_shared<LocalCopula>(
        curve.values, bandwidth, dot(curve.leverage, Scoring(curve.values, bins).information));
  }
  best->average_tau_over(data);
  return best;
}

NamedPtr load_local(const Fields& fields, std::size_t conditions) {
  if (conditions != 1)
    fail_damaged("a local-likelihood copula has ", conditions, " conditions, not 1");
  const std::vector<double>& summary = fields.numbers<double>("summary", 3);
  return std::make_shared<LocalCopula>(Batch(fields.numbers<double>("curve", kBins), 0), summary[0],
                                       summary[1], summary[2]);
}

}  // namespace causant::copula
