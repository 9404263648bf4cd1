// Conditional means and quantiles, row by row.
//
// Where the target is the only column left to draw before the last condition, this is a quadrature
// over its uniform. Otherwise it is importance sampling.
#include "copula/model/operations.hpp"
#include "copula/model/option_text.hpp"
#include "numeric/batch/normal.hpp"
#include "numeric/vector_math.hpp"

namespace causant::copula {
namespace {

// Evenly spaced normal scores.
constexpr std::size_t kNodes = 512;
constexpr double kReach = 6.4;
constexpr double kNodeStep = 2 * kReach / kNodes;

struct Prediction {
  double mean;
  Batch levels;  // Of the quantiles.
  double effective_size = NAN;
};

// The normal score below which a share of the weight lies.
double score_at(const Weights& weights, double share) {
  std::size_t node = 0;
  for (; node + 1 < kNodes && share > weights.shares[node]; ++node) share -= weights.shares[node];
  return (node + std::min(1.0, share / weights.shares[node])) * kNodeStep - kReach;
}

Prediction by_quadrature(const Conditioned& conditioned, std::size_t target, const Batch& wanted) {
  const auto walk = conditioned.route().walk();
  std::vector<Batch> levels(conditioned.route().order.size());
  const auto level_at = [&](const Batch& uniform, Batch* log_weight) {
    std::vector<Batch> uniforms(conditioned.lead(), 0.5);
    const auto& order = conditioned.route().order;
    uniforms[std::ranges::find(order, target) - order.begin()] = uniform;
    conditioned.draw(*walk, uniforms, levels, log_weight);
    return levels[target];
  };
  Array<double> logs(kNodes);
  Array<double> values(kNodes);
  for (std::size_t begin = 0; begin < kNodes; begin += Batch::kSize) {
    Batch scores;
    for (std::size_t lane = 0; lane < Batch::kSize; ++lane)
      scores[lane] = (begin + lane + 0.5) * kNodeStep - kReach;
    Batch log_weight = 0;
    conditioned
        .value_at(target,
                  level_at(normal_cdf(scores), conditioned.is_exact() ? nullptr : &log_weight))
        .write(values, begin);
    scaled_sum(scores * scores, -0.5, log_weight).write(logs, begin);
  }
  const Weights weights(std::move(logs));
  Batch uniforms = wanted;
  if (!conditioned.is_exact()) {
    for (std::size_t lane = 0; lane < Batch::kSize; ++lane) {
      uniforms[lane] = lane && wanted[lane] == wanted[lane - 1] ? uniforms[lane - 1]
                                                                : score_at(weights, wanted[lane]);
    }
    uniforms = normal_cdf(uniforms);
  }
  return {causant::dot(values, weights.shares), level_at(uniforms, nullptr)};
}

Prediction by_sampling(const Conditioned& conditioned, std::size_t target, const Batch& wanted,
                       std::size_t draws, const Context& context) {
  Array<double> levels(draws);
  Array<double> values(draws);
  const Weights weights =
      Importance(conditioned, context, 512)
          .run(draws, conditioned.lead(), [&](std::size_t begin, std::span<const Batch> drawn) {
            drawn[target].write(levels, begin);
            conditioned.value_at(target, drawn[target]).write(values, begin);
          });
  const WeightedValues distribution(levels, weights);
  Prediction prediction = {causant::dot(values, weights.shares), wanted, weights.effective_size};
  for (double& level : prediction.levels.lanes) level = distribution.quantile(level);
  return prediction;
}

// A censored value is an interval. Refuses and counts what sampling refuses and warns of.
std::vector<Condition> conditions_in_row(const Observed& data, std::size_t row,
                                         BeyondData& beyond) {
  std::vector<Condition> conditions;
  for (std::size_t j = 0; j < data.columns.size(); ++j) {
    if (!data.has(j)) continue;
    Condition& condition =
        conditions.emplace_back(value_condition(data.model, j, data.columns[j].values[row]));
    const ModelColumn& column = data.model.columns[j];
    const bool is_censored =
        !data.columns[j].censored.empty() && data.columns[j].censored[row] == 1;
    if (is_censored) {
      const double top = column.margin ? column.margin->informed().high : 1;
      condition = {j, {std::min(condition.levels.high, top), 1}};
    } else {
      beyond.add(j, (condition.levels.low + condition.levels.high) / 2, 1);
    }
    if (condition.is_point() && column.is_discrete()) {
      const double value = data.columns[j].values[row];
      fail(Status::bad_data, data.columns[j].sources.front()->place(row), ": the margin of ",
           in_quotes(column.name), " gives no probability to ", is_censored ? "more than " : "",
           in_quotes(column.labels.empty() ? to_text(value)
                                           : column.labels[static_cast<std::size_t>(value)]));
    }
  }
  return conditions;
}

}  // namespace

OptionSpecs prediction_options() {
  return {
      {"target", OptionType::text, "",
       "The column to predict. If the table has it, it is ignored."},
      {"levels", OptionType::texts, "", "Of the quantiles wanted."},
      {"draws", OptionType::integer, "4000",
       "For each row that needs importance sampling. Only those have an effective sample size.",
       100, 1e8},
  };
}

std::vector<std::string> prediction_outputs(const Model& model, const Settings& settings) {
  if (!settings.has("target")) fail(Status::invalid_argument, "predict needs the option 'target'");
  const ModelColumn& target = model.columns[model.position(settings.text("target"), "target")];
  if (!target.labels.empty())
    fail(Status::invalid_argument, "option 'target': ", in_quotes(target.name),
         " holds labels, which have no mean");
  std::vector<std::string> names = {"mean"};
  for (const double level : density::quantile_levels(settings)) names.push_back(concat("q", level));
  names.emplace_back("effective_sample_size");
  return names;
}

void predict(const Application& call) {
  const std::size_t target = call.model.position(call.settings.text("target"), "target");
  const std::vector<double> levels = density::quantile_levels(call.settings);
  const Batch wanted = levels.empty() ? 0.5 : Batch(levels, 0);
  BeyondData beyond(call.model);
  std::atomic<bool> has_few = false;
  parallel_for(
      call.context, call.data.rows,
      [&](std::size_t row) {
        for (std::size_t j = 0; j < call.data.columns.size(); ++j) {
          if (call.data.has(j) && call.data.is_missing(j, row)) return;
        }
        const Conditioned conditioned(call.model, conditions_in_row(call.data, row, beyond),
                                      target);
        const Prediction found = conditioned.depends_on_target_alone()
                                     ? by_quadrature(conditioned, target, wanted)
                                     : by_sampling(conditioned, target, wanted,
                                                   call.settings.integer("draws"), call.context);
        const Batch quantiles = conditioned.value_at(target, found.levels);
        call.output.at(row, 0) = found.mean;
        for (std::size_t k = 0; k < levels.size(); ++k) call.output.at(row, k + 1) = quantiles[k];
        call.output.at(row, levels.size() + 1) = found.effective_size;
        beyond.add(target, found.levels, levels.size());
        if (found.effective_size < kFewEffective) has_few = true;
      },
      "predictions");
  beyond.warn(call.notes, [](const ModelColumn& /*column*/) { return 0.0; });
  if (has_few) check_effective_size(0, call.notes);
}

}  // namespace causant::copula
