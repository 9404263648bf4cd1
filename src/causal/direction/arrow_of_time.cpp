#include "causal/direction/arrow_of_time.hpp"

#include <algorithm>
#include <cmath>

#include "causal/direction/arguments.hpp"
#include "causal/direction/identifiability.hpp"
#include "causal/direction/learned/pretrained.hpp"
#include "causal/direction/shape.hpp"
#include "dependence/arguments.hpp"
#include "numeric/matrix.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant::direction {
namespace {

// Column k holds the values k steps before, for each time at which none of them is missing.
Matrix lagged(std::span<const double> series, std::size_t lags) {
  Array<Row> times;
  for (std::size_t time = 0, unbroken = 0; time < series.size(); ++time) {
    unbroken = std::isfinite(series[time]) ? unbroken + 1 : 0;
    if (unbroken > lags) times.push_back(time);
  }
  Matrix columns(times.size(), lags + 1);
  for (std::size_t lag = 0; lag <= lags; ++lag) {
    for (std::size_t k = 0; k < times.size(); ++k) columns(k, lag) = series[times[k] - lag];
  }
  return columns;
}

// The least-squares autoregressions of every order, by Gram-Schmidt.
class Autoregressions {
 public:
  Autoregressions(Matrix columns, const Context& context) : columns_(std::move(columns)) {
    const double n = columns_.rows();
    for (std::size_t lag = 0; lag < columns_.columns(); ++lag) standardise(columns_.column(lag));
    Array<double> residuals = residuals_at(0);
    double least = HUGE_VAL;
    for (std::size_t lag = 0; lag < columns_.columns(); ++lag) {
      context.check_cancel();
      if (lag > 0) {
        const std::span<double> term = columns_.column(lag);
        for (std::size_t earlier = 1; earlier < lag; ++earlier) remove(earlier, term);
        shift_and_scale(term, 0, is_rounding_error(term) ? 0 : 1 / std::sqrt(dot(term, term)));
        remove(lag, residuals);
      }
      const double criterion = n * std::log(1e-10 + moment(residuals, 2)) + lag * std::log(n);
      if (criterion < least) best_order_ = lag;
      least = std::min(least, criterion);
    }
  }

  // By the Bayesian information criterion.
  std::size_t best_order() const { return best_order_; }

  Array<double> residuals_at(std::size_t order) const {
    Array<double> residuals(columns_.column(0).begin(), columns_.column(0).end());
    for (std::size_t lag = 1; lag <= order; ++lag) remove(lag, residuals);
    return residuals;
  }

 private:
  void remove(std::size_t lag, std::span<double> values) const {
    add_scaled(columns_.column(lag), -dot(columns_.column(lag), values), values);
  }

  Matrix columns_;
  std::size_t best_order_ = 0;
};

// Forward, the residuals are the shocks. Backward they are mixtures of shocks, of the same variance
// and so of more entropy, unless the shocks are Gaussian.
Verdict by_autoregression(std::span<const double> series, const Settings& settings,
                          const Context& context) {
  const std::size_t lags = std::min<std::size_t>(settings.integer("lags"), 1 + series.size() / 20);
  context.require_memory(16.0 * (lags + 5) * series.size(), "autoregression", "use fewer lags");
  Matrix onward = lagged(series, lags);
  const std::size_t rows = onward.rows();
  if (rows < kFewestRows) return verdict_of({}, kTooFewRows, Scores::contrasts, rows, settings);
  const std::array models{
      Autoregressions(std::move(onward), context),
      Autoregressions(lagged(Array<double>(series.rbegin(), series.rend()), lags), context)};
  const std::size_t order = std::max(models[0].best_order(), models[1].best_order());
  std::array<double, 2> entropies{};
  bool is_gaussian = true;
  bool is_exact = false;
  for (const std::size_t side : {0, 1}) {
    Array<double> residuals = models[side].residuals_at(order);
    is_exact |= is_rounding_error(residuals);
    standardise(residuals);
    entropies[side] = entropy_of(residuals);
    is_gaussian &= gaussian_moments_p_value(residuals, {}) > kGaussianLevel;
  }
  if (is_exact) return verdict_of({}, "deterministic", Scores::contrasts, rows, settings);
  Finding finding = difference_of_losses(entropies[0], entropies[1]);
  finding.details.set("order", order);
  const char* obstacle = is_gaussian ? kLinearGaussian : nullptr;
  return verdict_of(std::move(finding), order == 0 ? kIndependent : obstacle, Scores::contrasts,
                    rows, settings);
}

Verdict by_classifier(std::span<const double> series, const Settings& settings,
                      const Context& context) {
  const ClassifierPtr classifier = chosen_classifier(settings, "time");
  if (classifier->method() != "rcc") {
    fail(Status::invalid_argument, "option 'model' names a classifier of the method ",
         classifier->method(), ", not rcc");
  }
  context.require_memory(Judge::kBytesPerRow * series.size(), "the classifier", "use fewer rows");
  const Matrix columns = lagged(series, 1);
  return verdict_on(Pair(columns.column(1), columns.column(0)), finder_of(classifier),
                    Scores::probabilities, settings, context);
}

}  // namespace

const std::vector<TimeMethod>& time_methods() {
  static const std::vector<TimeMethod> table = {
      {{"autoregression",
        "The residuals of an autoregression are further from Gaussian in the true direction.",
        {{"lags", OptionType::integer, "10",
          "The highest order tried; at most 1 more than a twentieth of the length.", 1, 1000}}},
       by_autoregression},
      {{"rcc",
        "A random forest, pretrained on series, on each value and the next.",
        {model_option()}},
       by_classifier},
  };
  return table;
}

Result arrow_of_time(const Table& series, std::string_view method, const Options& options) {
  const TimeMethod& row =
      method.empty() ? time_methods().front() : method_named(time_methods(), method, "time method");
  const Settings settings(options, row.options + decision_options(), row.name);
  const Context context(options);
  if (series.width() != 1) fail(Status::bad_data, "series has ", series.width(), " columns, not 1");
  if (is_nominal(series[0])) {
    fail(Status::bad_data, "series: column ", in_quotes(series[0].name),
         " has more than two unordered categories");
  }
  if (!context.drops_missing()) series.refuse_missing("series");
  Verdict verdict = row.judge(series[0].values, settings, context);
  if (series.is_constant()) verdict.reason = kConstant;
  Result result;
  result.set("method", row.name);
  verdict.write(result, verdict.decision("forward", "backward"));
  record_settings(settings, context, result);
  warn_of_constants(series, result);
  return result;
}

}  // namespace causant::direction
