#include "density/kernel_margin.hpp"

#include <numbers>
#include <utility>

#include "density/steps.hpp"
#include "numeric/convolution.hpp"
#include "numeric/vector_math.hpp"

namespace causant::density {
namespace {

constexpr double kKnotsPerBandwidth = 32;
constexpr double kReach = 7;  // In bandwidths.
constexpr std::size_t kMostKnots = 1 << 17;
// Of the peak. It hides the rounding of a transform, and keeps every log density finite.
constexpr double kFloor = 1e-9;

struct Knots {
  double first;
  double step;
  std::size_t size;

  static Knots spanning(double low, double high, double bandwidth) {
    const double steps = std::clamp(std::ceil((high - low) / bandwidth * kKnotsPerBandwidth), 16.0,
                                    kMostKnots - 1.0);
    return {low, (high - low) / steps, static_cast<std::size_t>(steps) + 1};
  }
  double last() const { return first + step * (size - 1); }
  // The knot at or below x, and how far x is towards the next.
  std::pair<std::size_t, double> place(double x) const {
    const double position = std::clamp((x - first) / step, 0.0, size - 1.0);
    const std::size_t knot = std::min(static_cast<std::size_t>(position), size - 2);
    return {knot, position - knot};
  }
};

// Linear between the knots. Beyond an end that is not a bound it decays over one bandwidth.
class KernelMargin : public Margin {
 public:
  KernelMargin(Knots knots, std::vector<double> heights, double bandwidth, Bounds decay,
               double count, double left_over)
      : knots_(knots),
        heights_(std::move(heights)),
        bandwidth_(bandwidth),
        decay_(decay),
        count_(count),
        left_over_(left_over) {
    areas_.push_back(heights_.front() * decay_.low);
    for (std::size_t k = 1; k < heights_.size(); ++k) {
      areas_.push_back(areas_.back() + (heights_[k - 1] + heights_[k]) / 2 * knots_.step);
    }
    total_ = areas_.back() + heights_.back() * decay_.high;
  }

  std::string name() const override { return "kernel"; }

  double cdf(double x) const override {
    if (x < knots_.first) return areas_.front() * std::exp(log_decay(x)) / total_;
    if (x > knots_.last()) return 1 - (1 - areas_.back() / total_) * std::exp(log_decay(x));
    const auto [k, t] = knots_.place(x);
    return std::min(1.0, (areas_[k] + knots_.step * t * (heights_[k] + rise(k) * t / 2)) / total_);
  }

  // A level of 0 or 1 would let one row outweigh all others in a copula's likelihood.
  double score(double x) const override {
    const double edge = 0.5 / (count_ + 1);
    if (decay_.low == 0 && x <= knots_.first) return edge;
    return decay_.high == 0 && x >= knots_.last() - 1e-6 * knots_.step ? 1 - edge : cdf(x);
  }

  Bounds informed() const override { return {0, 1 - left_over_}; }

  double quantile(double p) const override {
    const double area = p * total_;
    if (area < areas_.front()) return knots_.first + decay_.low * std::log(area / areas_.front());
    if (area > areas_.back()) {
      return knots_.last() - decay_.high * std::log((total_ - area) / (total_ - areas_.back()));
    }
    const std::size_t k =
        std::lower_bound(areas_.begin() + 1, areas_.end(), area) - areas_.begin() - 1;
    const double rest = (area - areas_[k]) / knots_.step;
    const double root = std::sqrt(std::max(0.0, heights_[k] * heights_[k] + 2 * rise(k) * rest));
    return knots_.first + knots_.step * (k + std::min(1.0, 2 * rest / (heights_[k] + root)));
  }

  double log_density(double x) const override {
    const auto [k, t] = knots_.place(x);
    return std::log((heights_[k] + rise(k) * t) / total_) + log_decay(x);
  }

  std::vector<std::pair<std::string, double>> parameters() const override {
    return {{"bandwidth", bandwidth_}, {"knots", knots_.size}};
  }
  void save(Fields& fields) const override {
    fields.set("shape",
               std::vector{knots_.first, knots_.step, bandwidth_, decay_.low, decay_.high});
    fields.set("heights", heights_);
    fields.set("count", count_);
    fields.set("left_over", left_over_);
  }

 private:
  double rise(std::size_t k) const { return heights_[k + 1] - heights_[k]; }
  double log_decay(double x) const {
    // The last knot may round to just short of a bound.
    if (x > knots_.last() + 1e-6 * knots_.step) return (knots_.last() - x) / decay_.high;
    return x < knots_.first ? (x - knots_.first) / decay_.low : 0;
  }

  Knots knots_;
  std::vector<double> heights_;
  double bandwidth_;
  Bounds decay_;
  double count_;
  double left_over_;
  std::vector<double> areas_;
  double total_;
};

Array<double> binned(const Steps& steps, const Knots& knots) {
  Array<double> masses(knots.size, 0.0);
  for (std::size_t atom = 0; atom < steps.atoms().size(); ++atom) {
    const auto [k, t] = knots.place(steps.atoms()[atom]);
    masses[k] += steps.mass(atom) * (1 - t);
    masses[k + 1] += steps.mass(atom) * t;
  }
  return masses;
}

// The derivative of even `order` of the normal density, at multiples of `step`.
Array<double> kernel_values(double step, std::size_t most, int order = 0) {
  Array<double> values(static_cast<std::size_t>(std::min<double>(most, kReach / step + 1)));
  for (std::size_t k = 0; k < values.size(); ++k) {
    const double z = k * step;
    double hermite = 1;
    double before = 0;
    for (int degree = 0; degree < order; ++degree)
      before = std::exchange(hermite, z * hermite - degree * before);
    values[k] = hermite * std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi);
  }
  return values;
}

// The lesser of the standard deviation and the normal one with the same quartiles.
double spread_of(const Steps& steps) {
  const double range = steps.atoms().back() - steps.atoms().front();
  const double median = steps.quantile(0.5);
  double mean = 0;
  double square = 0;
  for (std::size_t atom = 0; atom < steps.atoms().size(); ++atom) {
    const double x = (steps.atoms()[atom] - median) / range;
    mean += steps.mass(atom) * x;
    square += steps.mass(atom) * x * x;
  }
  const double deviation = range * std::sqrt(square - mean * mean);
  const double robust = (steps.quantile(0.75) - steps.quantile(0.25)) / 1.349;
  return robust > 0 ? std::min(robust, deviation) : deviation;
}

// Sheather and Jones's direct plug-in rule, in two stages.
double plug_in_bandwidth(const Steps& steps, double count) {
  const double spread = spread_of(steps);
  const Knots knots =
      Knots::spanning(steps.atoms().front(), steps.atoms().back(), spread * std::pow(count, -0.2));
  const Array<double> masses = binned(steps, knots);
  // ∫ f f⁽ʳ⁾, in units of the spread.
  const auto roughness = [&](int order, double pilot) {
    const Array<double> kernel = kernel_values(knots.step / (spread * pilot), knots.size, order);
    return causant::dot(masses, convolve(masses, kernel)) / std::pow(pilot, order + 1);
  };
  const double peak = 1 / std::sqrt(2 * std::numbers::pi);
  const double normal_eighth = 105 / (32 * std::sqrt(std::numbers::pi));
  const double sixth = roughness(6, std::pow(30 * peak / (normal_eighth * count), 1 / 9.0));
  const double fourth = roughness(4, std::pow(-6 * peak / (sixth * count), 1 / 7.0));
  return spread * std::pow(2 * std::sqrt(std::numbers::pi) * fourth * count, -0.2);
}

// Mirrors the masses at both ends, which for whole numbers lie half a step outside the knots.
std::vector<double> smoothed(Array<double> masses, double step, bool is_lattice) {
  const std::size_t size = masses.size();
  const Array<double> kernel = kernel_values(step, size);
  const std::size_t pad = kernel.size() - 1;
  Array<double> padded(size + 2 * pad, 0.0);
  if (!is_lattice) {
    masses.front() *= 2;
    masses.back() *= 2;
  }
  std::ranges::copy(masses, padded.begin() + pad);
  for (std::size_t k = 1; k <= pad; ++k) {
    padded[pad - k] = masses[k - is_lattice];
    padded[pad + size - 1 + k] = masses[size - 1 - k + is_lattice];
  }
  const Array<double> whole = convolve(padded, kernel);
  std::vector<double> heights(whole.begin() + pad, whole.end() - pad);
  const double peak = std::ranges::max(heights);
  for (double& height : heights) height = std::max(height / peak, kFloor);
  return heights;
}

MarginPtr smoothed_lattice(const MarginData& data, const Steps& steps, double bandwidth) {
  const double low =
      std::isfinite(data.support.low) ? std::ceil(data.support.low) : steps.atoms().front();
  const double high =
      std::isfinite(data.support.high) ? std::floor(data.support.high) : steps.atoms().back();
  if (high - low >= kMostKnots ||
      std::ranges::any_of(steps.atoms(), [](double x) { return x != std::floor(x); })) {
    fail(Status::bad_data, "a kernel margin for the discrete column ", in_quotes(data.column),
         " needs whole numbers within a range of ", kMostKnots, "; an empirical one does not");
  }
  const Knots knots = {low, 1, static_cast<std::size_t>(high - low) + 1};
  std::vector<double> atoms(knots.size);
  for (std::size_t k = 0; k < knots.size; ++k) atoms[k] = low + k;
  return std::make_shared<Steps>("kernel", std::move(atoms),
                                 smoothed(binned(steps, knots), 1 / bandwidth, true), data.count(),
                                 steps.left_over());
}

}  // namespace

double plug_in_bandwidth(const MarginData& data) {
  return plug_in_bandwidth(Steps(data), data.count());
}

MarginPtr fit_kernel_margin(const MarginData& data, Result& notes) {
  const Steps steps(data);
  if (steps.atoms().size() < 2) {
    fail(Status::bad_data, "a kernel margin needs two distinct values of ", in_quotes(data.column),
         " that are not censored");
  }
  warn_of_censored_top(data, "kernel", notes);
  double bandwidth = data.bandwidth > 0 ? data.bandwidth : plug_in_bandwidth(steps, data.count());
  if (data.is_discrete) return smoothed_lattice(data, steps, bandwidth);
  const double least = 2 * (steps.atoms().back() - steps.atoms().front()) / kMostKnots;
  if (!(bandwidth >= least)) {
    bandwidth = least;
    notes.warn(concat("the range of ", in_quotes(data.column),
                      " is too wide for its kernel's grid, so the bandwidth is raised to ",
                      rounded_text(least), "; the margin 'tails' suits such data better"));
  }
  const double low = std::max(data.support.low, steps.atoms().front() - kReach * bandwidth);
  const double high = std::min(data.support.high, steps.atoms().back() + kReach * bandwidth);
  const Knots knots = Knots::spanning(low, high, bandwidth);
  const Bounds decay = {std::isfinite(data.support.low) ? 0 : bandwidth,
                        std::isfinite(data.support.high) ? 0 : bandwidth};
  return std::make_shared<KernelMargin>(
      knots, smoothed(binned(steps, knots), knots.step / bandwidth, false), bandwidth, decay,
      data.count(), steps.left_over());
}

MarginPtr load_kernel_margin(const Fields& fields) {
  const std::vector<double>& shape = fields.numbers<double>("shape", 5);
  const std::vector<double>& heights = fields.numbers<double>("heights");
  const double count = fields.get<double>("count");
  const double left_over = fields.get<double>("left_over");
  if (heights.size() < 2 || std::ranges::min(heights) <= 0 || std::ranges::max(heights) > 1 ||
      shape[1] <= 0 || !std::isfinite(shape[1] * heights.size() + shape[3] + shape[4]) ||
      std::min(shape[3], shape[4]) < 0 || !(count > 0 && count < 1e300) ||
      !(left_over >= 0 && left_over <= 1)) {
    fail_damaged("a kernel margin is not a density");
  }
  return std::make_shared<KernelMargin>(Knots{shape[0], shape[1], heights.size()}, heights,
                                        shape[2], Bounds{shape[3], shape[4]}, count, left_over);
}

}  // namespace causant::density
