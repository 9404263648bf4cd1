#include "causal/series/granger.hpp"

#include <cmath>

#include "causal/series/arguments.hpp"
#include "causal/series/lag_order.hpp"
#include "causal/series/lags.hpp"
#include "causal/series/projection.hpp"
#include "dependence/conditional/table_test.hpp"

namespace causant::series {

struct GrangerQuestion {
  Table cause;   // Its past.
  Table effect;  // Its present.
  Table known;   // The past of the effect and of what is given.
  std::size_t lags;
  const Timeline& timeline;
  const Settings& settings;
  const Context& context;

  void require_rows(std::size_t needed) const {
    series::require_rows(concat("granger at lag ", lags), needed, effect.rows(), lags, timeline);
  }
};

namespace {

void describe(const Verdict& verdict, Result& result) {
  result.set("statistic", verdict.statistic);
  result.set("p_value", verdict.tail.p);
  result.set("log_p_value", verdict.tail.log_p);
  result.set("deterministic", verdict.deterministic);
}

// Wilks's Λ of the effect's `count` terms: its residual variance with the cause, over that without.
struct Gain {
  double log_lambda = 0;
  double count = 0;
  bool is_exact = false;

  Gain(const std::vector<double>& without, const std::vector<double>& with) {
    for (std::size_t k = 0; k < without.size(); ++k) {
      if (without[k] <= Projection::kRounding) continue;
      ++count;
      is_exact |= with[k] <= Projection::kRounding;
      log_lambda += std::min(std::log(with[k] / without[k]), 0.0);
    }
  }
};

// Rao's F, which for an effect of one term is the usual one.
void test_linearly(const GrangerQuestion& question, Result& result, Result& /*settings_used*/) {
  const Context& context = question.context;
  const Table all = side_by_side(side_by_side(question.known, question.cause), question.effect);
  question.require_rows(design_width(all) + 1);
  const std::size_t cause_begin = design_width(question.known);
  const std::size_t effect_begin = cause_begin + design_width(question.cause);
  Projection fit(compressed(design_matrix(all, context), context));
  const double known_rank = fit.take(0, cause_begin, context);
  const std::vector<double> without = fit.pivots(effect_begin, context);
  const double p = fit.take(cause_begin, effect_begin, context);
  const Gain gain(without, fit.pivots(effect_begin, context));

  const double q = gain.count;
  const double root = p * q > 2 ? std::sqrt((p * p * q * q - 4) / (p * p + q * q - 5)) : 1;
  const double free_rows = all.rows() - known_rank - 1;
  const double residual_degrees =
      p * q > 0 ? (free_rows - (p + q + 1) / 2) * root - p * q / 2 + 1 : free_rows - p;
  const double explained = -std::expm1(gain.log_lambda / root);
  Verdict verdict;
  if (p * q > 0) {
    verdict.statistic = std::expm1(-gain.log_lambda / root) * residual_degrees / (p * q);
    verdict.tail = beta_tail(std::min(explained, 1 - 1e-15), p * q / 2, residual_degrees / 2);
    verdict.deterministic = gain.is_exact;
    if (gain.is_exact) result.warn("the past of the cause fixes the effect exactly, to rounding");
  } else if (!question.cause.is_constant() && !question.effect.is_constant()) {
    verdict.deterministic = true;
    result.warn(concat("the past of the effect and of what is given fixes the ",
                       q == 0 ? "effect" : "past of the cause", ", so nothing is left to test"));
  }
  describe(verdict, result);
  result.set("effect", std::sqrt(std::abs(explained)));
  result.set("degrees_of_freedom", static_cast<std::int64_t>(p * q));
  result.set("residual_degrees_of_freedom", residual_degrees);
}

void test_by_kernel(const GrangerQuestion& question, Result& result, Result& settings_used) {
  const std::string& name = question.settings.text("test");
  const ConditionalMethod* method = find_conditional(name);
  if (!method) fail_unknown_method("conditional test", name, method_names(conditional_methods()));
  const Settings settings(question.settings.inner("test"), method->options,
                          concat("test ", method->name));
  const Table all = side_by_side(side_by_side(question.cause, question.effect), question.known);
  std::vector<std::size_t> positions(all.width());
  for (std::size_t j = 0; j < all.width(); ++j) positions[j] = j;
  const Columns columns = positions;

  Result details;
  const Verdict verdict =
      TableTest(all, *method, settings, question.context)
          .run(columns.first(question.cause.width()),
               columns.subspan(question.cause.width(), question.effect.width()),
               columns.last(question.known.width()), question.context, &details);
  question.require_rows(verdict.rows_needed);
  describe(verdict, result);
  result.set("test", method->name);
  for (const auto& [key, value] : details.entries()) result.set(key, value);
  for (const std::string& warning : details.warnings()) result.warn(warning);
  Result own;
  settings.describe(own);
  for (const auto& [key, value] : own.entries()) settings_used.set("test." + key, value);
}

}  // namespace

const std::vector<GrangerMethod>& granger_methods() {
  static const std::vector<GrangerMethod> table = {
      {{"linear", "The F test of the cause's lags in a linear autoregression of the effect.", {}},
       test_linearly},
      {{"kernel",
        "Tests the cause's past against the effect, given the effect's past: any dependence.",
        {{"test", OptionType::method, "kci", "The conditional test, such as kci or hsncic."}}},
       test_by_kernel},
  };
  return table;
}

OptionSpecs granger_options() { return lag_options() + timeline_options(); }

Result granger(const Table& cause, const Table& effect, const Table& given, const Table& index,
               std::string_view method, const Options& options) {
  const GrangerMethod& row =
      method_named(granger_methods(), method.empty() ? "linear" : method, "Granger test");
  const Settings settings(options, row.options + granger_options(), concat("granger ", row.name));
  const Context context(options);
  Result result;
  result.set("method", row.name);
  const SeriesArguments series(cause, effect, given, index, {"cause", "effect"}, settings, context,
                               result);
  const Timeline& timeline = series.timeline;
  const std::size_t lags = lag_order(timeline, series.y, settings, context, result);
  const Array<Row> with_past = timeline.rows_with_past(lags);
  const Array<Row> rows =
      complete_among(complete_among(with_past, timeline.table(), 1, lags), series.y, 0, 0);
  describe_rows(rows.size(), with_past.size(), result);

  Result used;
  row.test({lagged(series.x, rows, 1, lags, context), lagged(series.y, rows, 0, 0, context),
            lagged(side_by_side(series.y, series.given), rows, 1, lags, context), lags, timeline,
            settings, context},
           result, used);
  record_settings(settings, context, result, &used);
  return result;
}

}  // namespace causant::series
