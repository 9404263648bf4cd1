#include "causal/sem/estimators.hpp"

#include "causal/sem/regression.hpp"
#include "numeric/grouping.hpp"
#include "numeric/vector_math.hpp"

namespace causant::sem {
namespace {

constexpr std::size_t kFewestCurvedRows = 30;
constexpr std::size_t kUsualCurvedRows = 200;
constexpr std::size_t kUsualStratumRows = 5;
// In deviations of the outcome: rounding, and the shrinkage of the weakest penalty.
constexpr double kPlainResolution = 1e-12;
constexpr double kSmoothResolution = 1e-8;

template <class... Parts>
[[noreturn]] void fail_overlap(const Comparison& comparison, const Parts&... cause) {
  fail(Status::bad_data, "the effect of ", in_quotes(comparison.causes[0].name),
       " cannot be identified from these rows: ", cause...);
}

[[noreturn]] void fail_determined(const Comparison& comparison) {
  fail_overlap(comparison, "it is determined, or nearly, by ",
               join(comparison.adjusted().names(), ", "));
}

Array<Row> rows_at(const Comparison& comparison, double value) {
  Array<Row> rows;
  for (std::size_t row = 0; row < comparison.outcome.size(); ++row) {
    if (comparison.causes[0].values[row] == value) rows.push_back(row);
  }
  return rows;
}

// The rows that the sparser of the two means rests on.
std::size_t fewest_rows(const Comparison& comparison) {
  if (!comparison.is_discrete) return comparison.outcome.size();
  return std::min(rows_at(comparison, comparison.baseline).size(),
                  rows_at(comparison, comparison.treated).size());
}

std::size_t term_budget(std::size_t rows) { return std::min<std::size_t>(rows / 5, 400); }

std::vector<double> mean_terms(const Basis& basis, const Table& table, const Context& context) {
  constexpr std::size_t kBlockRows = 520;
  std::vector<double> means(basis.size());
  Matrix storage(kBlockRows, means.size());
  for (std::size_t begin = 0; begin < table.rows(); begin += kBlockRows) {
    context.check_cancel();
    const View block = storage.view().row_range(0, std::min(kBlockRows, table.rows() - begin));
    basis.fill(table, begin, block);
    for (std::size_t j = 0; j < means.size(); ++j) means[j] += sum(block.column(j)) / table.rows();
  }
  return means;
}

// From each row's two predictions. Their differences vary, and the rows are a sample too.
Estimate averaged(const Array<double>& baseline, Array<double> treated) {
  const double rows = baseline.size();
  add_scaled(baseline, -1, treated);
  Estimate estimate{sum(baseline) / rows, sum(treated) / rows};
  shift_and_scale(treated, -estimate.effect, 1);
  estimate.variance = dot(treated, treated) / (rows * (rows - 1));
  return estimate;
}

// One regression on the treatment and the rest.
Estimate by_one_regression(const Comparison& comparison, const Basis& basis, Smoothing smoothing,
                           const Context& context) {
  const Regression fit(basis, comparison.causes, comparison.outcome, smoothing, context);
  const double rows = comparison.outcome.size();
  const auto set_to = [&](double value) {
    std::vector<ColumnPtr> columns = comparison.causes.columns();
    Column column = *columns[0];
    std::ranges::fill(column.values, value);
    columns[0] = finish_column(std::move(column));
    return Table(std::move(columns));
  };
  const Table baseline = set_to(comparison.baseline);
  const Table treated = set_to(comparison.treated);
  std::vector<double> change = mean_terms(basis, treated, context);
  add_scaled(mean_terms(basis, baseline, context), -1, change);
  if (rows < fit.degrees() + 1.5) {
    fail(Status::bad_data, "this effect needs at least ", std::round(fit.degrees()) + 2,
         " rows, not ", rows);
  }
  if (smoothing == Smoothing::none && !fit.determines(change)) fail_determined(comparison);
  Estimate estimate =
      averaged(fit.predictions(baseline, context), fit.predictions(treated, context));
  estimate.resolution = std::sqrt(dot(change, change)) *
                        (smoothing == Smoothing::none ? kPlainResolution : kSmoothResolution);
  const Regression::Spread spread = fit.spread_of(std::move(change), 0, context);
  estimate.variance += spread.variance;
  estimate.degrees = smoothing == Smoothing::none
                         ? rows - std::round(fit.degrees())
                         : spread.squares * spread.squares / spread.fourths;
  return estimate;
}

Estimate linear(const Comparison& comparison, const Context& context) {
  return by_one_regression(comparison, Basis(comparison.causes), Smoothing::none, context);
}

// The share of the treatment's variance that the other columns leave, and their prediction of it.
std::pair<double, Array<double>> predicted(const Basis& basis, const Table& adjusted,
                                           Array<double> treatment, const Context& context) {
  const Regression fit(basis, adjusted, treatment, Smoothing::best, context);
  const Array<double> errors = fit.residuals(context);
  shift_and_scale(treatment, -sum(treatment) / treatment.size(), 1);
  return {dot(errors, errors) / dot(treatment, treatment), fit.predictions(adjusted, context)};
}

// One regression for each of the two treatments, averaged over all rows.
Estimate by_two_regressions(const Comparison& comparison, const Context& context) {
  const Table adjusted = comparison.adjusted();
  const Basis basis(adjusted, 0, term_budget(fewest_rows(comparison)), context);
  const std::vector<double> means = mean_terms(basis, adjusted, context);
  std::vector<Array<double>> predictions;
  std::vector<std::string> warnings;
  Regression::Spread total;
  for (const double value : {comparison.baseline, comparison.treated}) {
    const Array<Row> rows = rows_at(comparison, value);
    Array<double> is_so(adjusted.rows(), 0.0);
    Array<double> outcome;
    for (const Row row : rows) {
      is_so[row] = 1;
      outcome.push_back(comparison.outcome[row]);
    }
    const auto [left, chances] = predicted(basis, adjusted, std::move(is_so), context);
    if (left < 0.1) fail_determined(comparison);
    const double rare = 0.03 * rows.size() / chances.size();
    const double share =
        1.0 * std::ranges::count_if(chances, [&](double p) { return p < rare; }) / chances.size();
    if (share > 0.1) {
      warnings.push_back(concat("for about ", std::round(100 * share), "% of the rows, ",
                                comparison.causes[0].name, " = ", comparison.value_text(value),
                                " is hardly ever seen in rows like them; there the effect is "
                                "extrapolated"));
    }
    const Regression fit(basis, adjusted.take_rows(rows), std::move(outcome), Smoothing::light,
                         context);
    predictions.push_back(fit.predictions(adjusted, context));
    const Regression::Spread spread = fit.spread_of(means, 1, context);
    total = {total.variance + spread.variance, total.squares + spread.squares,
             total.fourths + spread.fourths};
  }
  Estimate estimate = averaged(predictions[0], predictions[1]);
  estimate.variance += total.variance;
  estimate.degrees = total.squares * total.squares / total.fourths;
  estimate.resolution = kSmoothResolution;
  estimate.warnings = std::move(warnings);
  return estimate;
}

Estimate nonlinear(const Comparison& comparison, const Context& context) {
  const Table adjusted = comparison.adjusted();
  const std::size_t rows = fewest_rows(comparison);
  if (rows < kFewestCurvedRows) {
    fail(Status::bad_data, "a nonlinear effect needs at least ", kFewestCurvedRows, " rows",
         comparison.is_discrete ? " of each treatment" : "", ", not ", rows);
  }
  if (comparison.is_discrete)
    return adjusted.width() ? by_two_regressions(comparison, context) : linear(comparison, context);
  if (adjusted.width() > 0) {
    const Table alone({comparison.causes.columns()[0]});
    const Matrix treatment = Inputs(alone, Scaling::standardise).numbers(alone, context);
    const Array<double> values(treatment.cells().begin(), treatment.cells().end());
    if (predicted(Basis(adjusted, 0, term_budget(rows), context), adjusted, values, context).first <
        1e-4)
      fail_determined(comparison);
  }
  const Basis basis(comparison.causes, comparison.is_slope, term_budget(rows), context);
  return by_one_regression(comparison, basis, Smoothing::light, context);
}

struct Stratum {
  Row first = 0;
  double rows = 0;
  std::array<std::vector<double>, 2> outcomes;  // Of the baseline, and of the treated.
};

std::vector<Stratum> strata_of(const Comparison& comparison) {
  Grouping grouping{Array<std::uint32_t>(comparison.outcome.size(), 0), 1};
  for (std::size_t j = 1; j < comparison.causes.width(); ++j) {
    refine(grouping, group_by_value(comparison.causes[j].values));
    compact(grouping);
  }
  std::vector<Stratum> strata(grouping.count);
  for (std::size_t row = 0; row < grouping.ids.size(); ++row) {
    Stratum& stratum = strata[grouping.ids[row]];
    if (stratum.rows++ == 0) stratum.first = row;
    const double value = comparison.causes[0].values[row];
    if (value == comparison.baseline || value == comparison.treated)
      stratum.outcomes[value == comparison.treated].push_back(comparison.outcome[row]);
  }
  return strata;
}

std::string cell_text(const Column& column, double value) {
  return column.labels.empty() ? to_text(value) : column.labels[static_cast<std::size_t>(value)];
}

Estimate stratified(const Comparison& comparison, const Context& /*context*/) {
  const Table& causes = comparison.causes;
  if (!comparison.is_discrete) {
    fail(Status::invalid_argument, "stratified needs a treatment with labels or two values, but ",
         in_quotes(causes[0].name), " is continuous; declare it by categorical=", causes[0].name);
  }
  const double rows = comparison.outcome.size();
  std::array<Array<double>, 2> predictions;
  double variance = 0;
  double squared_parts = 0;
  for (Stratum& stratum : strata_of(comparison)) {
    for (std::size_t arm = 0; arm < 2; ++arm) {
      std::vector<double>& values = stratum.outcomes[arm];
      const double count = values.size();
      if (values.empty()) {
        std::vector<std::string> cells;
        for (const ColumnPtr& column : causes.columns()) {
          const double own = arm ? comparison.treated : comparison.baseline;
          cells.push_back(column->name + " = " +
                          cell_text(*column, cells.empty() ? own : column->values[stratum.first]));
        }
        fail_overlap(comparison, "no row has ", join(cells, " and "));
      }
      const double mean = sum(values) / count;
      predictions[arm].resize(predictions[arm].size() + stratum.rows, mean);
      shift_and_scale(values, -mean, 1);
      // A lone row has the variance of all outcomes.
      const double part = std::pow(stratum.rows / rows, 2) / count *
                          (count > 1 ? dot(values, values) / (count - 1) : 1);
      variance += part;
      squared_parts += part * part / std::max(count - 1, 1.0);
    }
  }
  Estimate estimate = averaged(predictions[0], predictions[1]);
  estimate.variance += variance;
  estimate.resolution = kPlainResolution;
  // Welch and Satterthwaite's.
  estimate.degrees =
      squared_parts > 0 ? std::min(rows, std::pow(estimate.variance, 2) / squared_parts) : rows;
  return estimate;
}

}  // namespace

std::string Comparison::value_text(double value) const { return cell_text(causes[0], value); }

const std::vector<Estimator>& estimators() {
  static const std::vector<Estimator> table = {
      {{"auto",
        "stratified if every stratum has 5 rows of each treatment; else nonlinear if each "
        "treatment has 200 rows; else linear."},
       nullptr},
      {{"stratified", "Differences of means within each combination of the adjusted columns."},
       stratified},
      {{"linear", "The treatment's coefficient in least squares."}, linear},
      {{"nonlinear", "Averages the predictions of lightly smoothed curves and surfaces."},
       nonlinear},
  };
  return table;
}

const Estimator& usual_estimator(const Comparison& comparison) {
  const auto is_filled = [](const Stratum& stratum) {
    return std::min(stratum.outcomes[0].size(), stratum.outcomes[1].size()) >= kUsualStratumRows;
  };
  if (comparison.is_discrete && std::ranges::all_of(strata_of(comparison), is_filled))
    return *find_method(estimators(), "stratified");
  const bool has_curves = comparison.causes.width() > 1 || !comparison.is_slope;
  const bool is_curved = has_curves && fewest_rows(comparison) >= kUsualCurvedRows;
  return *find_method(estimators(), is_curved ? "nonlinear" : "linear");
}

}  // namespace causant::sem
