#include "learn/predictors/fitting.hpp"

#include "base/declarations.hpp"
#include "learn/new_rows.hpp"
#include "numeric/vector_math.hpp"

namespace causant::predictors {
namespace {

constexpr std::size_t kMostClasses = 1000;

ColumnPtr as_classes(const ColumnPtr& column) {
  if (!column->labels.empty())
    return coded_column(column->name, column->values, column->labels, Kind::categorical,
                        column->lines);
  for (std::size_t row = 0; row < column->values.size(); ++row) {
    const double value = column->values[row];
    if (!std::isfinite(value) || value == std::floor(value)) continue;
    fail(Status::bad_data, "the target must hold classes, but ", column->place(row), ", column ",
         in_quotes(column->name), " is ", value, "; declare it categorical if that is a class");
  }
  return numeric_column(column->name, column->values, Kind::categorical, column->lines);
}

void standardise_targets(Examples& examples, bool centres) {
  Targets& targets = examples.targets;
  targets.centres.assign(targets.outputs(), 0);
  targets.units.assign(targets.outputs(), 1);
  for (std::size_t k = 0; !targets.are_classes() && k < targets.outputs(); ++k) {
    const std::span<double> values = examples.y.column(k);
    const Inputs moments(Table({numeric_column("", {values.begin(), values.end()})}),
                         Scaling::standardise);
    const InputColumn& own = moments.columns()[0];
    targets.centres[k] = centres ? own.centre : 0;
    targets.units[k] = centres ? 1 / own.scale : std::hypot(1 / own.scale, own.centre);
    shift_and_scale(values, -targets.centres[k], 1 / targets.units[k]);
  }
}

void check_classes(const Examples& examples) {
  const Targets& targets = examples.targets;
  const std::vector<double> shares = examples.means();
  const std::size_t largest = std::ranges::max_element(shares) - shares.begin();
  if (std::ranges::count(shares, 0.0) + 1 < std::ssize(shares)) return;
  fail(Status::bad_data, "the target ", in_quotes(targets.names[0]), " has only one class, ",
       in_quotes(targets.classes[largest]), "; a classifier needs two");
}

}  // namespace

OptionSpecs fit_options() {
  return OptionSpecs{
             {"target", OptionType::text, "", "The column to predict from the others."},
             {"targets", OptionType::texts, "", "Several columns of numbers to predict at once."},
             choice_option("task", {"auto", "regression", "classes"},
                           "auto is classes for a target of labels, and for logistic.")} +
         declaration_options();
}

Table take_columns(Table& x, const Table* given, const Settings& settings, std::string_view key) {
  if (given && settings.has(key))
    fail(Status::invalid_argument, "option ", in_quotes(key),
         " has no use when its data are given");
  if (given && given->rows() != x.rows()) {
    fail(Status::bad_data, "x has ", x.rows(), " rows, but there are ", given->rows(), " of ", key);
  }
  std::vector<ColumnPtr> taken;
  for (std::size_t j = 0; given && j < given->width(); ++j)
    taken.push_back(without_codes(given->columns()[j], (*given)[j].name, settings.texts("na")));
  if (!settings.has(key)) return Table(std::move(taken));
  const auto* one = std::get_if<std::string>(&settings.at(key));
  for (const std::string& name : one ? std::vector{*one} : settings.texts(key)) {
    std::vector<ColumnPtr> left = x.columns();
    const auto place = left.begin() + x.position(name, key);
    taken.push_back(*place);
    left.erase(place);
    x = Table(std::move(left));
  }
  return Table(std::move(taken));
}

Table take_targets(Table& x, const Table* y, const Settings& settings) {
  if (settings.has("target") && settings.has("targets"))
    fail(Status::invalid_argument, "set the option 'target' or 'targets', not both");
  return take_columns(x, y, settings, settings.has("targets") ? "targets" : "target");
}

bool wants_classes(const Table& y, const PredictorMethod& method, const Settings& settings) {
  const std::string& task = settings.text("task");
  const bool has_labels = y.width() > 0 && !y[0].labels.empty();
  const bool wanted =
      task == "auto" ? has_labels || method.tasks == Tasks::classes : task == "classes";
  if (method.tasks == (wanted ? Tasks::regression : Tasks::classes)) {
    fail(Status::invalid_argument, "the method ", method.name, " predicts ",
         wanted ? "numbers, not classes" : "classes, not numbers");
  }
  return wanted;
}

Table as_targets(const Table& y, bool are_classes) {
  if (are_classes && y.width() > 1) {
    fail(Status::bad_data, "there are ", y.width(), " targets, but classes are predicted for one");
  }
  if (are_classes && y.width() == 1) {
    const ColumnPtr classes = as_classes(y.columns()[0]);
    if (classes->labels.size() <= kMostClasses) return Table({classes});
    fail(Status::bad_data, "the target ", in_quotes(classes->name), " has ", classes->labels.size(),
         " classes; the limit is ", kMostClasses);
  }
  for (const ColumnPtr& column : y.columns()) {
    if (!column->is_categorical()) continue;
    fail(Status::bad_data, "a regression's target must hold numbers, but column ",
         in_quotes(column->name), " holds labels");
  }
  return y;
}

Examples examples_of(const Table& x, const Table& y, const Context& context) {
  if (x.width() == 0) fail(Status::bad_data, "there are no columns to predict from");
  const Table both = usable_rows(side_by_side(x, y), "the table", 2, context);
  const auto first_target = both.columns().begin() + x.width();
  Examples examples{Table({both.columns().begin(), first_target}), {y.names()}};
  examples.weights.assign(both.rows(), 1.0);
  const ColumnPtr first = without_unused_labels(*first_target);
  if (first->is_categorical()) examples.targets.classes = first->labels;
  context.require_memory(8.0 * both.rows() * examples.targets.outputs(), "the targets",
                         "predict fewer");
  examples.y = Matrix(both.rows(), examples.targets.outputs(), 0.0);
  for (std::size_t i = 0; first->is_categorical() && i < both.rows(); ++i)
    examples.y(i, static_cast<std::size_t>(first->values[i])) = 1;
  for (std::size_t k = 0; !first->is_categorical() && k < y.width(); ++k)
    std::ranges::copy(both[x.width() + k].values, examples.y.column(k).begin());
  return examples;
}

PredictorPtr train(Examples examples, const PredictorMethod& method, const Settings& settings,
                   const Context& context, const Result& more) {
  if (examples.targets.are_classes()) check_classes(examples);
  standardise_targets(examples, !settings.has("intercept") || settings.flag("intercept"));
  Result description;
  description.set("n", examples.x.rows());
  for (const ColumnPtr& column : examples.x.columns()) {
    if (column->constant)
      description.warn(concat("column ", in_quotes(column->name), " is constant"));
    if (column->is_categorical() && column->labels.size() > std::max(20UL, examples.x.rows() / 2)) {
      description.warn(
          concat("column ", in_quotes(column->name), " has ", column->labels.size(),
                 " labels, like an identifier; exclude it, as new labels are refused"));
    }
  }
  LearnerPtr learner = method.fit(examples, settings, context, description);
  for (const auto& [key, value] : more.entries()) description.set(key, value);
  for (const std::string& warning : more.warnings()) description.warn(warning);
  record_settings(settings, context, description);
  return std::make_shared<const Predictor>(method, std::move(examples.targets), std::move(learner),
                                           description);
}

PredictorPtr fit(const Table& x, const Table* y, std::string_view method, const Options& options) {
  const PredictorMethod& row = method_of_name(method);
  const Settings settings(options, row.options + fit_options(), row.name);
  const Context context(options);
  Table inputs = declared(x, settings);
  const Table given = take_targets(inputs, y, settings);
  if (given.width() == 0)
    fail(Status::invalid_argument, "option 'target' must name the column to predict");
  const Table targets = as_targets(given, wants_classes(given, row, settings));
  return train(examples_of(inputs, targets, context), row, settings, context);
}

}  // namespace causant::predictors
