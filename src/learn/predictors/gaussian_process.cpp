// Gaussian-process regression: ridge whose penalty is the noise's variance over the signal's.
#include <boost/math/tools/minima.hpp>
#include <numbers>

#include "base/parallel.hpp"
#include "learn/predictors/least_squares.hpp"
#include "learn/saved_matrix.hpp"
#include "numeric/blas.hpp"
#include "numeric/vector_math.hpp"

namespace causant::predictors {
namespace {

// In the units of the standardised target; 0 for one that is still open.
struct Variances {
  double signal = 0;
  double noise = 0;
  double log_likelihood = 0;
};

// The best point of a grid, refined by Brent's method to about 2^-bits.
double least_at(const std::function<double(double)>& loss, double low, double high, double step,
                int bits) {
  std::pair best(low, HUGE_VAL);
  for (int k = 0; low + k * step <= high; ++k) {
    const double value = loss(low + k * step);
    if (value < best.second) best = {low + k * step, value};
  }
  // About 3, where Brent's relative tolerance is nearly an absolute one.
  const auto at = [&](double t) { return best.first + (t - 3) * step; };
  std::uintmax_t most_steps = 50;
  const auto [t, value] = boost::math::tools::brent_find_minima(
      [&](double t) { return loss(at(t)); }, best.first > low ? 2.0 : 3.0,
      best.first + step <= high ? 4.0 : 3.0, bits, most_steps);
  return value < best.second ? at(t) : best.first;
}

// y ~ N(0, signal (K + penalty I)). An open variance is the likeliest at this penalty.
Variances at_penalty(double penalty, Variances given, const LeastSquares& problem,
                     const Spectrum& spectrum) {
  const double n = problem.rows();
  double misfit = problem.totals()[0];
  double log_determinant = n * std::log(penalty);
  for (std::size_t j = 0; j < spectrum.values.size(); ++j) {
    misfit -= spectrum.cross(j, 0) * spectrum.cross(j, 0) / (spectrum.values[j] + penalty);
    log_determinant += std::log1p(spectrum.values[j] / penalty);
  }
  misfit = std::max({misfit, 1e-15 * problem.totals()[0], 1e-100}) / penalty;
  double signal = given.signal;
  if (signal == 0) signal = given.noise > 0 ? given.noise / penalty : misfit / n;
  return {signal, signal * penalty,
          -(misfit / signal + log_determinant + n * std::log(2 * std::numbers::pi * signal)) / 2};
}

Variances likeliest_variances(const LeastSquares& problem, Variances given,
                              const Context& context) {
  const Spectrum spectrum = problem.spectrum(context);
  if (given.signal > 0 && given.noise > 0)
    return at_penalty(given.noise / given.signal, given, problem, spectrum);
  const auto at = [&, trace = problem.trace()](double power) {
    return at_penalty(trace * std::pow(10, power), given, problem, spectrum);
  };
  return at(least_at([&](double power) { return -at(power).log_likelihood; }, -10, 4, 0.25, 20));
}

class GaussianProcess : public FeatureModel {
 public:
  // `factor` is that of the normal equations.
  GaussianProcess(RowFeatures map, Coefficients fitted, const Matrix& factor,
                  std::span<const double> weights, Variances variances)
      : FeatureModel(std::move(map), std::move(fitted)),
        spread_(factor.rows(), factor.rows(), 0.0),
        variances_(variances) {
    for (std::size_t j = 0; j < spread_.rows(); ++j)
      spread_(j, j) = is_exact() ? std::sqrt(weights[j]) : 1;
    divide_by_lower(spread_, factor, Op::transposed);
  }

  GaussianProcess(const Fields& saved, std::size_t outputs)
      : FeatureModel(saved, outputs),
        spread_(load_matrix(saved, "spread", map().count(), map().count())) {
    const std::vector<double>& variances = saved.numbers<double>("variances", 2);
    if (outputs != 1 || std::ranges::min(variances) < 0)
      fail_damaged("its variances are impossible");
    variances_ = {variances[0], variances[1]};
  }

  Fields save() const override {
    Fields saved = FeatureModel::save();
    saved.set("spread", saved_cells(spread_));
    saved.set("variances", std::vector{variances_.signal, variances_.noise});
    return saved;
  }

  // With s = ‖features × spread‖², it is signal (k(x, x) - s) if exact, and otherwise noise × s.
  Matrix variance(const Table& matched, bool with_noise, const Context& context) const override {
    Matrix variances(matched.rows(), 1);
    const auto fill = [&](std::size_t begin, std::size_t end) {
      context.check_cancel();
      Matrix features(end - begin, map().count());
      map().fill(matched, begin, features, context);
      const Array<double> squares = row_squared_norms(product(features, spread_));
      Matrix numbers(end - begin, inputs().width());
      inputs().fill(matched, begin, numbers);
      const Array<double> peaks =
          is_exact() ? map().kernel().diagonal(numbers, context) : Array<double>();
      for (std::size_t i = 0; i < squares.size(); ++i) {
        const double latent = is_exact() ? variances_.signal * std::max(peaks[i] - squares[i], 0.0)
                                         : variances_.noise * squares[i];
        variances(begin + i, 0) = latent + (with_noise ? variances_.noise : 0);
      }
    };
    // A callback must stay on the calling thread.
    const Context alone;
    const bool calls_back = map().kernel().settled().as_option().calls_back;
    parallel_blocks(calls_back ? alone : context, matched.rows(), 264, fill, "rows");
    return variances;
  }

 private:
  bool is_exact() const { return map().map() == RowFeatures::Map::exact; }

  Matrix spread_;
  Variances variances_;
};

LearnerPtr fit_process(const Examples& examples, const Settings& settings, const Context& context,
                       Result& description) {
  if (examples.y.columns() > 1)
    fail(Status::bad_data, "gaussian_process takes one target, not ", examples.y.columns());
  const double unit = examples.targets.units[0];
  const auto given_variance = [&](std::string_view key) {
    return settings.has(key) ? std::clamp(settings.real(key) / unit / unit, 1e-100, 1e100) : 0;
  };
  const Variances given{given_variance("signal_variance"), given_variance("noise_variance")};
  RowFeatures map = fit_map(examples.x, settings, context, description);
  const bool tunes_bandwidth = Kernel(map.kernel().settled()).offer("scale", 1.0) &&
                               !kernel_is_given(settings, "bandwidth") &&
                               !kernel_is_given(settings, "scale");
  if (tunes_bandwidth) {
    const auto loss = [&](double power) {
      const RowFeatures wider = map.widened(std::exp2(power), context);
      const LeastSquares problem(wider, examples, false, Precision::full, context);
      return -likeliest_variances(problem, given, context).log_likelihood;
    };
    map = map.widened(std::exp2(least_at(loss, -6, 4.5, 1.5, 9)), context);
  }
  const LeastSquares problem(map, examples, false, Precision::full, context);
  const Variances found = likeliest_variances(problem, given, context);
  const Matrix factor = problem.factor(found.noise / found.signal);
  Coefficients fitted = problem.solve(factor);
  auto model = std::make_unique<const GaussianProcess>(std::move(map), std::move(fitted), factor,
                                                       examples.weights, found);
  double log_likelihood = found.log_likelihood;
  for (const double weight : examples.weights) log_likelihood += std::log(std::sqrt(weight) / unit);
  description.set("signal_variance", found.signal * unit * unit);
  description.set("noise_variance", found.noise * unit * unit);
  description.set("log_likelihood", log_likelihood);
  model->describe(examples.targets, description);
  if (tunes_bandwidth) description.set("bandwidth_rule", std::string("marginal likelihood"));
  return model;
}

LearnerPtr load_process(const Fields& saved, std::size_t outputs) {
  return std::make_unique<const GaussianProcess>(saved, outputs);
}

}  // namespace

PredictorMethod gaussian_process_method() {
  const OptionSpecs own = {
      {"signal_variance", OptionType::real, "", "Multiplies the kernel. Unless set, the likeliest.",
       1e-300},
      {"noise_variance", OptionType::real, "", "Of an observation. Unless set, the likeliest.",
       1e-300},
      {"intercept", OptionType::flag, "true", "Makes the prior mean the target's mean, not 0."}};
  return {{"gaussian_process",
           "Gaussian-process regression, with predictive variances. Unless the bandwidth or its "
           "scale is set, the marginal likelihood chooses it.",
           own + feature_model_options("gaussian")},
          Tasks::regression,
          Link::nearest,
          fit_process,
          load_process};
}

}  // namespace causant::predictors
