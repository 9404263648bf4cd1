#include "causal/sem/contrast.hpp"

#include "base/known_columns.hpp"
#include "causal/sem/basis.hpp"
#include "learn/units.hpp"
#include "numeric/distributions.hpp"
#include "numeric/grouping.hpp"

namespace causant::sem {
namespace {

// The code or number that an option names.
double value_in(const Column& column, const Settings& settings, std::string_view key) {
  const std::string& text = settings.text(key);
  if (column.labels.empty()) {
    const std::optional<double> number = parse_real(text);
    if (number && std::isfinite(*number)) return *number;
    fail(Status::invalid_argument, "option ", in_quotes(key), " must be a number, as ",
         in_quotes(column.name), " is, not ", in_quotes(text));
  }
  const std::size_t code = label_position(column.labels, text);
  if (code < column.labels.size()) return code;
  fail(Status::invalid_argument, key, ": ", in_quotes(column.name), " has no label ",
       in_quotes(text), "; the nearest is ", in_quotes(nearest_name(text, column.labels)));
}

void choose_treatments(Comparison& comparison, const Settings& settings) {
  const Column& x = comparison.causes[0];
  if (x.constant) {
    fail(Status::bad_data, "the effect of ", in_quotes(x.name),
         " cannot be identified from these rows: it is constant");
  }
  const auto [least, most] = std::ranges::minmax(x.values);
  const bool has_two = group_by_value(x.values).count == 2;
  const bool has_baseline = settings.has("baseline");
  const bool has_treated = settings.has("treated");
  comparison.is_discrete = has_two || !x.labels.empty();
  comparison.is_slope = !comparison.is_discrete && !has_baseline && !has_treated;
  if (comparison.is_slope) {
    comparison.baseline = least;
    comparison.treated = most;
    return;
  }
  if (!has_two && !(has_baseline && has_treated)) {
    fail(Status::invalid_argument,
         "the options 'baseline' and 'treated' must both name a value of ", in_quotes(x.name),
         x.labels.empty() ? "" : ": ", join(x.labels, ", "));
  }
  comparison.baseline = has_baseline ? value_in(x, settings, "baseline") : least;
  comparison.treated = has_treated ? value_in(x, settings, "treated") : most;
  if (comparison.baseline == comparison.treated) {
    if (has_baseline && has_treated)
      fail(Status::invalid_argument, "the options 'baseline' and 'treated' are the same");
    has_baseline ? comparison.treated = least : comparison.baseline = most;
  }
  for (const double value : {comparison.baseline, comparison.treated}) {
    if (!comparison.is_discrete || std::ranges::count(x.values, value) > 1) continue;
    fail(Status::bad_data, "the effect of ", in_quotes(x.name),
         " cannot be identified from these rows: fewer than two have the value ",
         comparison.value_text(value));
  }
}

// The numbers whose mean is compared: for labels, whether a row has the one named in the result.
Array<double> outcome_of(const Column& y, const Settings& settings, Result& result) {
  result.set("outcome", std::string());
  if (y.labels.empty() && !settings.has("outcome")) return y.values;
  if (y.labels.size() > 2 && !settings.has("outcome")) {
    fail(Status::invalid_argument, "option 'outcome' must name the label of ", in_quotes(y.name),
         " whose probability is wanted: ", join(y.labels, ", "));
  }
  const double wanted =
      settings.has("outcome") ? value_in(y, settings, "outcome") : y.labels.size() - 1;
  if (y.labels.empty() && std::ranges::count(y.values, wanted) == 0) {
    fail(Status::invalid_argument, "outcome: ", in_quotes(y.name), " is never ", wanted,
         "; leave the option out for the effect on its mean");
  }
  result.set("outcome",
             y.labels.empty() ? to_text(wanted) : y.labels[static_cast<std::size_t>(wanted)]);
  Array<double> values = y.values;
  for (double& value : values) value = value == wanted;
  return values;
}

// P(|T| > t)
Tail student_tail(double t, double degrees) {
  if (std::isinf(t)) return Tail::from_p(0);
  return beta_tail(t * t / (t * t + degrees), 0.5, degrees / 2);
}

double student_bound(double confidence, double degrees) {
  double low = 1e-3;
  double high = 1e5;
  for (int step = 0; step < 50; ++step) {
    const double middle = std::sqrt(low * high);
    (student_tail(middle, degrees).p > 1 - confidence ? low : high) = middle;
  }
  return high;
}

void check_reach(const Comparison& comparison, const Estimator& estimator, Result& result) {
  const Column& x = comparison.causes[0];
  const auto [least, most] = std::ranges::minmax(x.values);
  for (const double value : {comparison.baseline, comparison.treated}) {
    if (value >= least && value <= most) continue;
    const std::string message =
        concat(x.name, " = ", value, " is outside the rows' range, ", least, " to ", most);
    if (estimator.name != "linear")
      fail(Status::bad_data, message, "; only method=linear extrapolates");
    result.warn(message + ", so the effect is extrapolated");
  }
}

}  // namespace

OptionSpecs contrast_options() {
  return {
      {"baseline", OptionType::text, "",
       "The value of x to compare against. If unset: the first of two, or for a continuous x the "
       "effect is that of one unit."},
      {"treated", OptionType::text, "", "The value of x whose effect is wanted."},
      {"outcome", OptionType::text, "",
       "The value of y whose probability is compared. If unset: y's mean, or the second of two "
       "labels."},
      {"confidence", OptionType::real, "0.95", "The chance that the interval covers the effect.",
       0.01, 0.9999},
  };
}

Result estimate_contrast(const Table& table, const Estimator& estimator, bool is_zero,
                         const Settings& settings, const Context& context) {
  const Table rows = in_value_order(usable_rows(table, "data", 4, context));
  Comparison comparison{Table({rows.columns().begin() + 1, rows.columns().end()})};
  choose_treatments(comparison, settings);
  Result result;
  result.set("baseline", comparison.is_slope ? "" : comparison.value_text(comparison.baseline));
  result.set("treated", comparison.is_slope ? "" : comparison.value_text(comparison.treated));
  const Array<double> outcome = outcome_of(rows[0], settings, result);
  const Units units = Units::of(outcome);
  comparison.outcome = units.standard(outcome);
  const Estimator& chosen = estimator.estimate ? estimator : usual_estimator(comparison);
  result.set("method", is_zero ? std::string("graph") : chosen.name);
  const bool varies = std::ranges::min(outcome) < std::ranges::max(outcome);
  if (!varies)
    result.warn(concat("the outcome, ", in_quotes(rows[0].name), ", is the same in every row"));
  if (!is_zero) check_reach(comparison, chosen, result);
  const Estimate estimate = is_zero ? Estimate{0, 0, 0, 1} : chosen.estimate(comparison, context);

  const double unit =
      units.spread / (comparison.is_slope ? comparison.treated - comparison.baseline : 1);
  double error = std::sqrt(estimate.variance);
  if (varies && error < estimate.resolution) {
    error = estimate.resolution;
    result.warn(concat("in these rows ", in_quotes(rows[0].name), " is determined by ",
                       join(comparison.causes.names(), ", "),
                       ", so the interval allows only for rounding"));
  }
  const double reach = error * student_bound(settings.real("confidence"), estimate.degrees);
  if (!std::isnormal(unit) || !std::isfinite(unit * (std::abs(estimate.effect) + reach))) {
    fail(Status::bad_data, "the effect is beyond the range of numbers; rescale ",
         in_quotes(rows[1].name), " or ", in_quotes(rows[0].name));
  }
  const Tail tail =
      estimate.effect == 0 ? Tail() : student_tail(estimate.effect / error, estimate.degrees);
  result.set("effect", unit * estimate.effect);
  result.set("standard_error", unit * error);
  result.set("lower", unit * (estimate.effect - reach));
  result.set("upper", unit * (estimate.effect + reach));
  result.set("p_value", tail.p);
  result.set("log_p_value", tail.log_p);
  const double mean = comparison.is_slope ? NAN : units.centre + unit * estimate.baseline_mean;
  result.set("baseline_mean", mean);
  result.set("treated_mean", mean + unit * estimate.effect);
  result.set("n", rows.rows());
  for (const std::string& warning : estimate.warnings) result.warn(warning);
  return result;
}

}  // namespace causant::sem
