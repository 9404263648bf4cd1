#include "learn/distillation/distillation.hpp"

#include <set>
#include <utility>

#include "base/declarations.hpp"
#include "learn/distillation/lessons.hpp"
#include "learn/predictors/fitting.hpp"

namespace causant::predictors {
namespace {

void refuse_given(const Options& options, std::initializer_list<std::string_view> keys,
                  std::string_view reason) {
  for (const auto& [key, value] : options.values) {
    if (std::ranges::count(keys, std::string_view(key).substr(0, key.find('.'))) > 0)
      fail(Status::invalid_argument, "option ", in_quotes(key), " has no use ", reason);
  }
}

Table teachers_table(const Table& x, const Table& privileged, const Settings& settings) {
  if (privileged.width() == 0) return x;
  if (settings.text("teacher_sees") == "privileged") return privileged;
  const Table both = side_by_side(x, privileged);
  const std::vector<std::string> names = both.names();
  if (std::set(names.begin(), names.end()).size() == names.size()) return both;
  fail(Status::bad_data,
       "teacher_sees=all needs the privileged columns to have names of their own");
}

// A student must not read the column that it is to predict. Numbers are no names to know that by.
Table without_teachers_targets(const Table& x, const Predictor& teacher, Result& notes) {
  if (are_unnamed(x.names())) return x;
  const auto& inputs = teacher.description().get<Grid<std::string>>("inputs").cells;
  std::vector<ColumnPtr> kept;
  for (const ColumnPtr& column : x.columns()) {
    if (std::ranges::count(teacher.targets().names, column->name) == 0 ||
        std::ranges::count(inputs, column->name) > 0) {
      kept.push_back(column);
    } else {
      notes.warn(concat("column ", in_quotes(column->name),
                        " is the teacher's target, so it is no input; the option 'target' would "
                        "use its values"));
    }
  }
  return Table(std::move(kept));
}

// On the rows that have a label and all that the teacher sees.
PredictorPtr train_teacher(const Table& seen, const Table& y, const PredictorMethod& student,
                           const Settings& settings, const Context& context) {
  if (y.width() == 0)
    fail(Status::invalid_argument, "option 'target' must name the column to predict");
  const PredictorMethod& method =
      settings.has("teacher") ? method_of_name(settings.text("teacher")) : student;
  const Settings own(settings.inner("teacher"), method.options,
                     concat("the teacher ", method.name));
  if (method.tasks == (y[0].is_categorical() ? Tasks::regression : Tasks::classes))
    fail(Status::invalid_argument, "the teacher ", method.name,
         " does not suit the student's task");
  const Array<Row> rows = side_by_side(seen, y).complete_rows();
  if (rows.size() < 2)
    fail(Status::bad_data, "the teacher has ", rows.size(), " labelled rows; the least is 2");
  return train(examples_of(seen.take_rows(rows), y.take_rows(rows), context), method, own, context);
}

// Each row's label as the student's targets; NaN without one, and for one of the Universum.
Matrix hard_labels(const Table& y, const Lessons& lessons,
                   const std::vector<std::string>& universum) {
  const Targets& targets = lessons.targets;
  Matrix labels(lessons.values.rows(), targets.outputs(), NAN);
  if (y.width() == 0) return labels;
  if (targets.are_classes()) {
    std::vector<std::size_t> places;
    for (const std::string& label : y[0].labels) {
      const auto is_same = [&](const std::string& other) { return is_listed(label, {other}); };
      places.push_back(std::ranges::find_if(targets.classes, is_same) - targets.classes.begin());
    }
    for (const Row row : y.complete_rows()) {
      const auto code = static_cast<std::size_t>(y[0].values[row]);
      if (places[code] == labels.columns() && is_listed(y[0].labels[code], universum)) continue;
      if (places[code] == labels.columns()) {
        fail(Status::bad_data, y[0].place(row), " has the class ", in_quotes(y[0].labels[code]),
             ", which the soft labels lack; they have ", join(targets.classes, ", "));
      }
      for (std::size_t k = 0; k < labels.columns(); ++k) labels(row, k) = k == places[code];
    }
    return labels;
  }
  for (const Row row : y.complete_rows()) {
    for (std::size_t k = 0; k < labels.columns(); ++k) labels(row, k) = y[k].values[row];
  }
  return labels;
}

// The lessons take y's names. Numbers match by name where the names are the same, else by position.
void align(Lessons& lessons, const Table& y) {
  if (y.width() == 0) return;
  const std::vector<std::string> own = std::exchange(lessons.targets.names, y.names());
  if (own.size() != y.width()) {
    fail(Status::bad_data, "the soft labels are for ", own.size(), " targets, but there are ",
         y.width());
  }
  if (own.size() == 1 || !std::ranges::is_permutation(own, y.names())) return;
  const Matrix values = lessons.values;
  for (std::size_t k = 0; k < own.size(); ++k)
    std::ranges::copy(values.column(k), lessons.values.column(y.position(own[k], "y")).begin());
}

// Under both losses, a row's two terms are one, at the weighted mean of its two labels.
Examples blend(const Table& x, const Matrix& labels, const Lessons& lessons, double imitation,
               const Context& context, Result& notes) {
  if (x.width() == 0) fail(Status::bad_data, "there are no columns to predict from");
  if (!context.drops_missing()) x.refuse_missing("x");
  Matrix blended(labels.rows(), labels.columns());
  Examples examples{{}, lessons.targets};
  Array<Row> rows;
  std::size_t labelled = 0;
  std::size_t taught = 0;
  for (const Row row : x.complete_rows()) {
    const double hard = std::isnan(labels(row, 0)) ? 0 : 1 - imitation;
    const double soft = lessons.covers(row) ? imitation : 0;
    if (hard + soft == 0) continue;
    for (std::size_t k = 0; k < labels.columns(); ++k) {
      blended(row, k) = ((hard > 0 ? hard * labels(row, k) : 0) +
                         (soft > 0 ? soft * lessons.values(row, k) : 0)) /
                        (hard + soft);
    }
    rows.push_back(row);
    examples.weights.push_back(hard + soft);
    labelled += hard > 0;
    taught += soft > 0;
  }
  if (rows.size() < 2)
    fail(Status::bad_data, "the student has ", rows.size(), " rows to learn from; the least is 2");
  if (imitation > 0 && taught == 0) notes.warn("no row of the student's has a soft label");
  examples.x = x.take_rows(rows);
  examples.y = gather_rows(blended, rows);
  notes.set("hard_rows", labelled);
  notes.set("soft_rows", taught);
  return examples;
}

}  // namespace

OptionSpecs distillation_options() {
  return {
      {"privileged", OptionType::texts, "",
       "Columns that only the teacher sees. Without any, it sees the student's."},
      {"soft_labels", OptionType::texts, "",
       "Columns with a teacher's predictions, in place of a teacher: numbers, or probabilities "
       "under the names of their classes."},
      {"teacher", OptionType::method, "", "The teacher's method. Unless set, the student's."},
      choice_option("teacher_sees", {"privileged", "all"},
                    "With all, the teacher sees the student's columns too."),
      {"temperature", OptionType::real, "1",
       "For classes: divides the logarithms of the teacher's probabilities.", 1e-3, 1e6},
      {"imitation", OptionType::real, "",
       "The weight of the soft labels; the true ones have 1 less it. Unless set 0.5, or 1 if there "
       "is no target.",
       0, 1},
      {"universum", OptionType::texts, "",
       "Classes that the teacher learns and the student does not. Their rows still teach it."}};
}

PredictorPtr distil(const Classroom& given, std::string_view method, const Options& options) {
  const PredictorMethod& student = method_of_name(method);
  const Settings settings(options, student.options + fit_options() + distillation_options(),
                          concat("distillation into ", student.name));
  const Context context(options);
  Table x = declared(given.x, settings);
  Table y = take_targets(x, given.y, settings);
  const Table privileged = take_columns(x, given.privileged, settings, "privileged");
  const Table soft_labels = take_columns(x, given.soft_labels, settings, "soft_labels");
  const bool has_soft_labels = soft_labels.width() > 0;
  if (has_soft_labels && (given.teacher || privileged.width() > 0))
    fail(Status::invalid_argument, "soft labels leave no use for a teacher or privileged columns");
  if (has_soft_labels) refuse_given(options, {"teacher", "teacher_sees"}, "with soft labels");
  if (given.teacher) refuse_given(options, {"teacher"}, "with a teacher that is fitted already");

  bool are_classes = false;
  if (given.teacher && settings.text("task") == "auto" && student.tasks == Tasks::both) {
    are_classes = given.teacher->targets().are_classes();
  } else {
    are_classes = wants_classes(y, student, settings);
  }
  if (given.teacher && given.teacher->targets().are_classes() != are_classes)
    fail(Status::invalid_argument, "the teacher and the student differ in their task");
  if (!are_classes) refuse_given(options, {"temperature", "universum"}, "in a regression");
  y = as_targets(y, are_classes);
  const double usual_imitation = y.width() > 0 ? 0.5 : 1;
  const double imitation = settings.has("imitation") ? settings.real("imitation") : usual_imitation;
  if (y.width() == 0 && imitation != 1)
    fail(Status::invalid_argument, "option 'imitation' must be 1 without a target");

  Result notes;
  if (given.teacher && y.width() == 0) x = without_teachers_targets(x, *given.teacher, notes);
  Lessons lessons;
  if (has_soft_labels) {
    lessons = lessons_in(soft_labels, y, are_classes);
  } else {
    const Table seen = teachers_table(x, privileged, settings);
    const PredictorPtr trained =
        given.teacher ? nullptr : train_teacher(seen, y, student, settings, context);
    const Predictor& teacher = given.teacher ? *given.teacher : *trained;
    lessons = lessons_from(teacher, seen, context);
    notes.set("teacher", teacher.description());
    for (const std::string& warning : teacher.description().warnings())
      notes.warn(concat("the teacher: ", warning));
  }
  align(lessons, y);
  const std::vector<std::string> universum = settings.texts("universum");
  if (are_classes) lessons.soften(settings.real("temperature"), universum);
  notes.set("imitation", imitation);
  Examples examples =
      blend(x, hard_labels(y, lessons, universum), lessons, imitation, context, notes);
  return train(std::move(examples), student, settings, context, notes);
}

}  // namespace causant::predictors
