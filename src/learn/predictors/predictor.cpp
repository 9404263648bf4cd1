#include "learn/predictors/predictor.hpp"

#include "base/declarations.hpp"
#include "base/model/checks.hpp"
#include "base/model/saved_result.hpp"
#include "learn/finite_outputs.hpp"
#include "learn/new_rows.hpp"
#include "numeric/vector_math.hpp"

namespace causant::predictors {
namespace {

Matrix likeliest(const Matrix& probabilities) {
  Matrix codes(probabilities.rows(), 1);
  for (std::size_t i = 0; i < codes.rows(); ++i) {
    std::size_t best = 0;
    for (std::size_t k = 1; k < probabilities.columns(); ++k)
      best = probabilities(i, k) > probabilities(i, best) ? k : best;
    codes(i, 0) = best;
  }
  return codes;
}

// The option `na` of the fit.
std::span<const std::string> missing_codes(const Result& description) {
  const auto* settings = std::get_if<ResultPtr>(description.find("settings"));
  const auto* codes = settings ? std::get_if<Grid<std::string>>((*settings)->find("na")) : nullptr;
  return codes ? codes->cells : std::span<const std::string>();
}

Targets load_targets(const Fields& body) {
  Targets targets;
  targets.names.assign(body.texts("targets").begin(), body.texts("targets").end());
  targets.classes.assign(body.texts("classes").begin(), body.texts("classes").end());
  if (targets.names.empty() || (targets.are_classes() && targets.names.size() > 1))
    fail_damaged("it has ", targets.names.size(), " targets");
  targets.centres = body.numbers<double>("centres", targets.outputs());
  targets.units = body.numbers<double>("units", targets.outputs());
  require_distinct(targets.classes, "classes");
  return targets;
}

}  // namespace

const std::vector<MethodInfo>& operations() {
  static const std::vector<MethodInfo> table = {
      {"predict", "Each target's value, or the likeliest class.", {}},
      {"probabilities", "The probability of each class.", {}},
      {"variance", "A Gaussian process's variance of a new observation, noise included.", {}},
      {"latent_variance", "A Gaussian process's variance of the function, without noise.", {}}};
  return table;
}

Predictor::Predictor(const PredictorMethod& method, Targets targets, LearnerPtr learner,
                     const Result& description)
    : method_(&method), targets_(std::move(targets)), learner_(std::move(learner)) {
  description_.set("method", method.name);
  description_.set("task", std::string(targets_.are_classes() ? "classes" : "regression"));
  description_.set("targets", targets_.names);
  if (targets_.are_classes()) description_.set("classes", targets_.classes);
  description_.set("inputs", learner_->inputs().names());
  for (const auto& [key, value] : description.entries()) description_.set(key, value);
  for (const std::string& warning : description.warnings()) description_.warn(warning);
}

Predictor::Predictor(const SavedModel& saved) {
  saved.expect(kKind, 1);
  const auto& name = saved.body.get<std::string>("method");
  method_ = find_method(methods(), name);
  if (!method_) fail_damaged("its method, ", in_quotes(name), ", is unknown");
  targets_ = load_targets(saved.body);
  if (method_->tasks == (targets_.are_classes() ? Tasks::regression : Tasks::classes))
    fail_damaged("its method, ", in_quotes(name), ", does not suit its targets");
  learner_ = method_->load(saved.body.part("learned"), targets_.outputs());
  description_ = load_result(saved.body.part("description"));
}

SavedModel Predictor::save() const {
  SavedModel saved{kKind};
  saved.body.set("method", method_->name);
  saved.body.set("targets", targets_.names);
  saved.body.set("classes", targets_.classes);
  saved.body.set("centres", targets_.centres);
  saved.body.set("units", targets_.units);
  saved.body.set("learned", std::vector{learner_->save()});
  saved.body.set("description", std::vector{save_result(description_)});
  return saved;
}

std::string_view Predictor::checked(std::string_view operation) const {
  if (operation.empty()) return "predict";
  method_named(operations(), operation, "operation of a predictor");
  if (operation == "probabilities" && !targets_.are_classes()) {
    fail(Status::invalid_argument,
         "a regression has no probabilities; fit with task=classes to get them");
  }
  return operation;
}

Result Predictor::outputs(std::string_view operation) const {
  operation = checked(operation);
  std::vector<std::string> names = targets_.names;
  if (operation == "probabilities") names = targets_.classes;
  if (operation.ends_with("variance")) names = {std::string(operation)};
  Result outputs;
  outputs.set("names", std::move(names));
  outputs.set("labels", operation == "predict" ? targets_.classes : std::vector<std::string>());
  return outputs;
}

Matrix Predictor::apply_to_matched(const Table& matched, std::string_view operation,
                                   const Context& context) const {
  const bool is_variance = operation.ends_with("variance");
  Matrix values = is_variance ? learner_->variance(matched, operation == "variance", context)
                              : learner_->scores(matched, context);
  for (std::size_t k = 0; k < values.columns(); ++k) {
    shift_and_scale(values.column(k), 0, targets_.units[k]);
    shift_and_scale(values.column(k), is_variance ? 0 : targets_.centres[k],
                    is_variance ? targets_.units[k] : 1);
  }
  require_finite(values, "a prediction");
  if (!targets_.are_classes()) return values;
  if (operation == "predict") return likeliest(values);
  to_probabilities(values, method_->link);
  return values;
}

Table Predictor::matched(const Table& table, std::string_view argument) const {
  const std::vector<std::string> names = learner_->inputs().names();
  const auto is_target = [&](const std::string& name) {
    return std::ranges::count(targets_.names, name) > 0;
  };
  std::vector<ColumnPtr> columns;
  for (const std::size_t position : matched_columns(names, table, argument, true, is_target)) {
    columns.push_back(without_codes(table.columns()[position], names[columns.size()],
                                    missing_codes(description_)));
  }
  return learner_->inputs().matched(Table(std::move(columns)), argument);
}

Matrix Predictor::apply(const Table& table, std::string_view operation,
                        const Options& options) const {
  const Settings settings(options, declaration_options(), "applying a predictor");
  const Context context(options);
  operation = checked(operation);
  return for_complete_rows(
      matched(declared(table, settings), "the table"), "the table", context,
      [&](const Table& rows) { return apply_to_matched(rows, operation, context); });
}

}  // namespace causant::predictors
