#include "causal/direction/judge.hpp"

#include <cmath>

#include "causal/direction/arguments.hpp"
#include "causal/direction/identifiability.hpp"

namespace causant::direction {

const char* Verdict::decision(const char* positive, const char* negative) const {
  if (reason) return "undecided";
  return score > 0 ? positive : negative;
}

void Verdict::write(Result& result, const char* decision) const {
  result.set("score", score);
  result.set("probability", probability);
  result.set("decision", decision);
  result.set("reason", reason ? reason : "");
  result.set("n", rows);
  for (const auto& [key, value] : details.entries()) result.set(key, value);
}

OptionSpecs decision_options() {
  return {{"threshold", OptionType::real, "",
           "A score no further from 0 than this is undecided. Unless set, 0.1 for a method that "
           "gives a probability and 1e-9 for the others.",
           0, 1}};
}

Verdict verdict_of(Finding finding, const char* obstacle, Scores scores, std::size_t rows,
                   const Settings& settings) {
  constexpr double kShrinkage = 0.05;
  const bool is_probability = scores == Scores::probabilities;
  const double usual_threshold = is_probability ? 0.1 : 1e-9;
  const double threshold = settings.has("threshold") ? settings.real("threshold") : usual_threshold;
  if (!std::isfinite(finding.score))
    fail(Status::numerical, "the score of a direction is not finite");
  const double score = obstacle ? kShrinkage * finding.score : finding.score;
  if (!obstacle && std::abs(score) <= threshold) obstacle = "weak evidence";
  return {score, is_probability ? (1 + score) / 2 : NAN, obstacle, rows,
          std::move(finding.details)};
}

Verdict verdict_on(const Pair& pair, const Finder& finder, Scores scores, const Settings& settings,
                   const Context& context) {
  if (pair.size() < kFewestRows) return verdict_of({}, kTooFewRows, scores, pair.size(), settings);
  if (pair.has_constant()) return verdict_of({}, kConstant, scores, pair.size(), settings);
  if (is_rounding_error(linear_residuals(pair.forward)) &&
      is_rounding_error(linear_residuals(pair.backward)))
    return verdict_of({}, "exactly linear", scores, pair.size(), settings);
  return verdict_of(finder(pair, context), obstacle_of(pair), scores, pair.size(), settings);
}

Judge::Judge(const DirectionMethod& method, const Options& options, const OptionSpecs& call)
    : method_(method),
      settings_(options, method.options + decision_options() + call, method.name),
      finder_(method.make(settings_)) {}

Judge::Judge(const DirectionMethod& method, Finder finder, const Options& options)
    : method_(method),
      settings_(options, decision_options(), method.name),
      finder_(std::move(finder)) {}

std::string Judge::objection(const Column& column) const {
  if (method_.takes_labels || !is_nominal(column)) return {};
  return concat("column ", in_quotes(column.name),
                " has more than two unordered categories, which ", method(),
                " does not take; declare it ordinal, or use anm");
}

Verdict Judge::operator()(const Table& table, const Context& context) const {
  context.require_memory(kBytesPerRow * table.rows(), method(), "use fewer rows");
  return verdict_on(pair_of(table), finder_, method_.scores, settings_, context);
}

const DirectionMethod& direction_method(std::string_view name) {
  const std::vector<DirectionMethod>& table = direction_methods();
  return name.empty() ? table.front() : method_named(table, name, "direction method");
}

void warn_of_constants(const Table& table, Result& result) {
  for (const ColumnPtr& column : table.columns()) {
    if (!column->constant) continue;
    result.warn(
        concat("column ", in_quotes(column->name), " is constant, so it carries no information"));
  }
}

}  // namespace causant::direction
