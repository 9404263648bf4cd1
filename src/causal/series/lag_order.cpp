#include "causal/series/lag_order.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "causal/series/lags.hpp"
#include "causal/series/projection.hpp"

namespace causant::series {
namespace {

constexpr std::size_t kUsualMostLags = 8;
constexpr std::size_t kRowsPerTerm = 3;

Array<Row> usable_rows(const Timeline& timeline, const Table& targets, std::size_t lags) {
  return complete_among(complete_among(timeline.rows_with_past(lags), timeline.table(), 1, lags),
                        targets, 0, 0);
}

// All orders are compared on the rows of the highest, which must not waste short groups.
std::size_t usual_most_lags(const Timeline& timeline, const Table& targets) {
  const std::size_t all = usable_rows(timeline, targets, 1).size();
  const std::size_t width = design_width(timeline.table());
  std::size_t most = kUsualMostLags;
  for (; most > 1; --most) {
    const std::size_t rows = usable_rows(timeline, targets, most).size();
    if (2 * rows >= all && rows >= kRowsPerTerm * (width * most + 1)) break;
  }
  return most;
}

// For each order from 0: log det of the residuals' covariance, plus `penalty` / n a coefficient.
std::vector<double> criteria(const Table& past, const Table& present, std::size_t most,
                             double penalty, const Context& context) {
  const std::size_t width = design_width(past) / most;
  Projection fit(compressed(design_matrix(side_by_side(past, present), context), context));
  std::vector<double> values;
  for (std::size_t order = 0, rank = 0; order <= most; ++order) {
    if (order > 0) rank += fit.take((order - 1) * width, order * width, context);
    double value = 0;
    for (const double share : fit.pivots(most * width, context)) {
      value += std::log(share) + penalty * rank / present.rows();
    }
    values.push_back(value);
  }
  return values;
}

std::size_t chosen_order(const Timeline& timeline, const Table& targets, const Settings& settings,
                         const Context& context, Result& result) {
  const bool is_told = settings.has("max_lag");
  const std::size_t most =
      is_told ? settings.integer("max_lag") : usual_most_lags(timeline, targets);
  const std::string criterion = settings.has("criterion") ? settings.text("criterion") : "bic";
  result.set("max_lag", most);
  result.set("criterion", criterion);
  if (most == 1) return 1;

  const Array<Row> rows = usable_rows(timeline, targets, most);
  require_rows(concat("choosing among ", most, " lags"),
               design_width(timeline.table()) * most + design_width(targets) + 1, rows.size(), most,
               timeline);
  const std::vector<double> values =
      criteria(lagged(timeline.table(), rows, 1, most, context), targets.take_rows(rows), most,
               criterion == "bic" ? std::log(rows.size()) : 2, context);
  const std::size_t best = std::min_element(values.begin() + 1, values.end()) - values.begin();
  if (values[0] < values[best]) {
    result.warn(concat("by ", criterion, " no lag up to ", most,
                       " helps a linear prediction; lags=", best, " was used"));
  } else if (best == most) {
    result.warn(concat(criterion, " chose the longest lag that it tried, ", most,
                       "; a larger max_lag may fit better"));
  }
  return best;
}

}  // namespace

OptionSpecs lag_options() {
  OptionSpec criterion =
      choice_option("criterion", {"bic", "aic"}, "What chooses the lags; bic unless set.");
  criterion.fallback.clear();
  return {{"lags", OptionType::integer, "",
           "How many steps of the past to use. Unset, a linear autoregression chooses.", 1, 1000},
          {"max_lag", OptionType::integer, "",
           "The most lags to choose from. Unset, it is 8, or fewer in short series.", 1, 1000},
          std::move(criterion)};
}

std::size_t lag_order(const Timeline& timeline, const Table& targets, const Settings& settings,
                      const Context& context, Result& result) {
  for (const char* key : {"max_lag", "criterion"}) {
    if (!settings.has("lags") || !settings.has(key)) continue;
    fail(Status::invalid_argument, "option ", in_quotes(key), " has no use when 'lags' is given");
  }
  const std::size_t lags = settings.has("lags")
                               ? settings.integer("lags")
                               : chosen_order(timeline, targets, settings, context, result);
  result.set("lags", lags);
  return lags;
}

}  // namespace causant::series
