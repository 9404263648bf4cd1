// All pairs of a sketch's columns, or each against a target.
#include "dependence/screen.hpp"

#include "base/declarations.hpp"
#include "base/parallel.hpp"
#include "dependence/screen_cells.hpp"
#include "jobs/sketch/calls.hpp"
#include "jobs/sketch/description.hpp"
#include "jobs/sketch/measures.hpp"

namespace causant::sketches {
namespace {

using Variables = std::vector<std::optional<SketchedVariable>>;

// Empty for a column that the measure does not take.
Variables prepared(const Blocks& blocks, const SketchMeasure& measure, Columns columns,
                   std::optional<std::size_t> target, std::vector<Result>& details,
                   const Context& context) {
  Variables variables(columns.size());
  parallel_for(context, columns.size(), [&](std::size_t k) {
    const SketchedVariable& variable = variables[k].emplace(blocks, measure, columns.subspan(k, 1));
    details[k] = variable.details();
    if (blocks.sketch().tally(columns[k]).is_constant()) {
      details[k].warn(concat("column ",
                             in_quotes(blocks.sketch().plan().columns()[columns[k]].name()),
                             " is constant, so it carries no information"));
    }
    if (variable.objection().empty()) return;
    if (k == target)
      fail(Status::bad_data, measure.name,
           " is not defined for the target: ", variable.objection());
    details[k].warn(concat(measure.name, " skips a column: ", variable.objection()));
    variables[k].reset();
  });
  return variables;
}

// Returns how many pairs have a null that is only rough.
std::size_t test_pairs(const Variables& variables, std::optional<std::size_t> target,
                       std::int64_t rows, ScreenCells& cells, const Context& context) {
  std::atomic<std::size_t> rough = 0;
  const auto test_column = [&](std::size_t y) {
    const std::size_t last = target.value_or(y);
    for (std::size_t x = target.value_or(0); x <= last && y != target; ++x) {
      if (!variables[x] || !variables[y]) continue;
      context.check_cancel();
      const Outcome outcome = variables[x]->test(*variables[y]);
      cells.set(x, y, rows, &outcome);
      rough += x != y && !variables[x]->null_holds(*variables[y]);
    }
  };
  parallel_for(context, variables.size(), test_column, "screening");
  return rough;
}

}  // namespace

OptionSpecs selection_options() {
  OptionSpecs specs = declaration_options();
  std::erase_if(
      specs, [](const OptionSpec& spec) { return spec.key != "columns" && spec.key != "exclude"; });
  return specs;
}

std::vector<std::size_t> selected_columns(const Sketch& sketch, const Settings& settings) {
  std::vector<std::size_t> kept = Declarations(sketch.plan().names(), settings).kept;
  if (kept.size() < 2)
    fail(Status::bad_data, "this needs at least 2 columns of the sketch, but has ", kept.size());
  return kept;
}

OptionSpecs screen_options() {
  OptionSpecs specs = causant::screen_options();
  std::erase_if(specs, [](const OptionSpec& spec) {
    return spec.key != "target" && spec.key != "correction";
  });
  std::erase(specs.back().choices, "max");
  specs.back().meaning =
      "How q_value allows for the number of pairs: Benjamini-Hochberg, Benjamini-Yekutieli or "
      "Holm.";
  return specs + selection_options();
}

Result screen(const Sketch& sketch, std::string_view method, const Options& options) {
  const SketchMeasure& measure =
      sketch_method(sketch_measures(), method.empty() ? "hsic" : method, "measure");
  const Settings settings(options, screen_options(), "a screen from a sketch");
  const Context context(sketch.plan().with_missing(options));
  const std::vector<std::size_t> columns = selected_columns(sketch, settings);
  const Table shape = sketch.plan().kept().select(columns);
  std::optional<std::size_t> target;
  if (settings.has("target")) target = shape.position(settings.text("target"), "target");
  require_rows(sketch, 4, "a screen");
  context.require_memory(170.0 * columns.size() * (target ? 2 : columns.size()), "the screen",
                         "choose fewer columns, or a target");

  const Blocks blocks(sketch, context);
  std::vector<Result> details(columns.size());
  const Variables variables = prepared(blocks, measure, columns, target, details, context);
  ScreenCells cells(shape.names(), target, true);
  const std::size_t rough = test_pairs(variables, target, sketch.count(), cells, context);
  cells.correct(settings.text("correction"));
  Result result;
  result.set("method", measure.name);
  cells.write(details, result);
  if (rough > 0) result.warn(concat("for ", rough, " of the pairs, ", kRoughNull));
  mark_as_sketched(sketch, columns, measure.approximation, result);
  record_settings(settings, context, result);
  return result;
}

}  // namespace causant::sketches
