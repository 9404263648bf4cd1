#include "copula/model/scenario.hpp"

#include "copula/model/importance.hpp"
#include "copula/model/option_text.hpp"
#include "density/pareto_tails.hpp"

namespace causant::copula {
namespace {

// Of the draws beyond the quantile: more than this share at a margin's extreme bias the answer.
constexpr double kToleratedShare = 0.05;

std::vector<double> portfolio_of(const Model& model, const Settings& settings) {
  const std::vector<std::string> texts = settings.texts("portfolio");
  std::vector<double> holdings(model.columns.size(), 0.0);
  if (texts.empty()) {
    std::ranges::transform(model.columns, holdings.begin(),
                           [](const ModelColumn& column) { return column.labels.empty(); });
  } else if (texts.front().find('=') == std::string::npos) {
    if (texts.size() != holdings.size()) {
      fail(Status::invalid_argument, "option 'portfolio' has ", texts.size(), " weights for ",
           holdings.size(), " columns");
    }
    holdings = reals_of(settings, "portfolio");
  } else {
    for (const std::string& text : texts) {
      const Assignment each = assignment(model, text, "portfolio");
      holdings[each.column] += real_in(each.value, "portfolio");
    }
  }
  for (std::size_t j = 0; j < holdings.size(); ++j) {
    if (holdings[j] == 0 || model.columns[j].labels.empty()) continue;
    fail(Status::invalid_argument, "option 'portfolio': ", in_quotes(model.columns[j].name),
         " holds labels, which cannot be summed");
  }
  return holdings;
}

struct Estimate {
  double value = 0;
  double error = 0;
};

template <class Term>
Estimate weighted_mean(std::span<const double> sums, const Weights& weights, const Term& term) {
  long double mean = 0;
  long double variance = 0;
  for (std::size_t row = 0; row < sums.size(); ++row) mean += weights.shares[row] * term(sums[row]);
  for (std::size_t row = 0; row < sums.size(); ++row) {
    const long double part = weights.shares[row] * (term(sums[row]) - mean);
    variance += part * part;
  }
  return {static_cast<double>(mean), static_cast<double>(std::sqrt(variance))};
}

// The mean weight is the density of the values times the probability of the rest given them.
Estimate probability_of(const Model& model, std::vector<Condition> conditions,
                        const Weights& weights, const Context& context) {
  if (std::erase_if(conditions, [](const Condition& condition) { return !condition.is_point(); }) ==
      0)
    return {1, 0};
  const Conditioned values(model, conditions);
  const Weights density =
      Importance(values, context)
          .run(values.is_exact() ? Batch::kSize : weights.shares.size(), values.lead());
  const double probability = std::min(1.0, std::exp(weights.log_mean - density.log_mean));
  // The two runs share their random numbers, so their errors are added in full.
  return {probability, probability * (weights.relative_error + density.relative_error)};
}

// A Monte Carlo mean is finite even where the true one is not.
void warn_of_heavy_tails(const Model& model, std::span<const double> holdings,
                         std::span<const Condition> conditions, Result& notes) {
  for (std::size_t j = 0; j < holdings.size(); ++j) {
    const ModelColumn& column = model.columns[j];
    if (holdings[j] == 0 || !column.margin) continue;
    const auto given = std::ranges::find(conditions, j, &Condition::column);
    if (given != conditions.end() && given->is_point()) continue;
    const Bounds levels = given == conditions.end() ? Bounds{0, 1} : given->levels;
    for (const bool is_upper : {true, false}) {
      const double index = density::tail_index(*column.margin, is_upper);
      if (index > 2 || (is_upper ? levels.high < 1 : levels.low > 0)) continue;
      const char* const affected =
          is_upper == (holdings[j] > 0) ? "the mean and the expected shortfall" : "the mean";
      notes.warn(concat("the ", is_upper ? "upper" : "lower", " tail of ", in_quotes(column.name),
                        " has the index ", rounded_text(index), ", so it has no finite ",
                        index > 1 ? concat("variance: the error of ", affected, " is not reliable")
                                  : concat("mean: ", affected, " may be infinite")));
    }
  }
}

}  // namespace

OptionSpecs scenario_options() {
  return condition_options() +
         OptionSpecs{
             {"portfolio", OptionType::texts, "",
              "The weights of the sum, in order or as column=weight. Unset, each numeric column "
              "has 1."},
             {"level", OptionType::real, "0.99",
              "Of the sum's quantile. The expected shortfall is the mean of the quantiles above "
              "it.",
              0.0001, 0.999999},
             {"draws", OptionType::integer, "100000", "Of the Monte Carlo estimate.", 100, 1e9},
         };
}

Result scenario(const Model& model, const Options& options) {
  const Settings settings(options, scenario_options(), "a scenario");
  const Context context(options);
  Result result;
  const std::vector<Condition> conditions = conditions_of(model, settings, result);
  const std::vector<double> holdings = portfolio_of(model, settings);
  const Conditioned conditioned(model, conditions);
  const std::size_t draws = settings.integer("draws");
  context.require_memory(64.0 * draws, "the scenario", "fewer draws need less");
  Array<double> sums(draws);
  // For each draw, 1 + the last column that is beyond its data, or 0.
  Array<double> beyond(draws);
  const Weights weights =
      Importance(conditioned, context)
          .run(draws, holdings.size(), [&](std::size_t begin, std::span<const Batch> levels) {
            Batch sum = 0;
            Batch last = 0;
            for (std::size_t j = 0; j < holdings.size(); ++j) {
              if (holdings[j] == 0) continue;
              sum = scaled_sum(conditioned.value_at(j, levels[j]), holdings[j], sum);
              last = max(last, model.columns[j].is_beyond_data(levels[j]) * (j + 1.0));
            }
            clamp(sum, -1e300, 1e300).write(sums, begin);
            last.write(beyond, begin);
          });
  if (std::ranges::any_of(sums, [](double sum) { return std::isnan(sum); }))
    fail(Status::numerical, "a weighted sum is not a number");

  const auto report = [&](std::string_view key, Estimate estimate) {
    result.set(key, estimate.value);
    result.set(concat(key, "_error"), estimate.error);
  };
  const double level = settings.real("level");
  const WeightedValues distribution(sums, weights);
  const double quantile = distribution.quantile(level);
  const double reach =
      2 * weighted_mean(sums, weights, [&](double sum) { return sum < quantile; }).error;
  const Estimate excess = weighted_mean(
      sums, weights, [&](double sum) { return std::max(sum - quantile, 0.0) / (1 - level); });
  report("probability", probability_of(model, conditions, weights, context));
  report("mean", weighted_mean(sums, weights, [](double sum) { return sum; }));
  report("quantile",
         {quantile,
          (distribution.quantile(level + reach) - distribution.quantile(level - reach)) / 4});
  report("expected_shortfall", {quantile + excess.value, excess.error});
  result.set("effective_sample_size", weights.effective_size);
  record_settings(settings, context, result);

  warn_of_heavy_tails(model, holdings, conditions, result);
  check_effective_size(weights.effective_size, result);
  if (weights.effective_size * (1 - level) < 20)
    result.warn("fewer than 20 effective draws lie beyond the quantile; raise the option 'draws'");
  std::vector<double> shares(holdings.size() + 1, 0.0);
  for (std::size_t row = 0; row < draws; ++row) {
    if (sums[row] >= quantile)
      shares[static_cast<std::size_t>(beyond[row])] += weights.shares[row] / (1 - level);
  }
  for (std::size_t j = 0; j < holdings.size(); ++j) {
    if (shares[j + 1] > kToleratedShare) result.warn(model.columns[j].beyond_data_warning());
  }
  return result;
}

}  // namespace causant::copula
