#include "dependence/selection.hpp"

#include <algorithm>
#include <cmath>

#include "base/declarations.hpp"
#include "base/parallel.hpp"
#include "dependence/all_pairs.hpp"
#include "dependence/arguments.hpp"
#include "numeric/scaling.hpp"

namespace causant {
namespace {

using Set = std::vector<std::size_t>;

Table standardised(const Table& table) {
  std::vector<ColumnPtr> columns = table.columns();
  for (ColumnPtr& column : columns) {
    if (column->kind != Kind::continuous) continue;
    Array<double> values = column->values;
    standardise(values);
    column = numeric_column(column->name, std::move(values));
  }
  return Table(std::move(columns));
}

// How much a set of columns says about the target.
class Criterion {
 public:
  Criterion(const Table& table, const Table& target, const Measure& measure, const Context& context)
      : table_(table),
        measure_(measure),
        context_(context),
        target_(measure.prepare(target, Side::y, Purpose::test, context)) {
    if (table.width() < 2 || measure.objection(table).empty()) return;
    const std::size_t width = table.width();
    std::vector<std::unique_ptr<Variable>> variables(width);
    parallel_for(context, width, [&](std::size_t j) { variables[j] = prepare({j}); });
    pairwise_ = Matrix(width, width);
    parallel_for(context, width, [&](std::size_t j) {
      for (std::size_t i = 0; i < width; ++i)
        pairwise_(i, j) =
            measure.pair(*variables[j], i == j ? *target_ : *variables[i], nullptr, context)
                ->effect();
    });
  }

  const char* name() const { return pairwise_.rows() > 0 ? "merit" : "effect"; }

  double operator()(const Set& set) const {
    if (pairwise_.rows() == 0)
      return measure_.pair(*prepare(set), *target_, nullptr, context_)->effect();
    // Hall's merit, for a measure of single columns: relevance over the root of redundancy.
    double relevance = 0;
    double redundancy = set.size();
    for (const std::size_t j : set) {
      for (const std::size_t i : set) (i == j ? relevance : redundancy) += pairwise_(i, j);
    }
    return relevance / std::sqrt(redundancy);
  }

 private:
  std::unique_ptr<Variable> prepare(const Set& set) const {
    return measure_.prepare(table_.select(set), Side::x, Purpose::test, context_);
  }

  const Table& table_;
  const Measure& measure_;
  const Context& context_;
  std::unique_ptr<Variable> target_;
  Matrix pairwise_;  // With the target on the diagonal; empty if the measure takes whole sets.
};

struct Step {
  std::size_t column;
  Set set;
  double criterion;
};

// The best of adding, or of removing, one column.
Step best_step(const Set& set, std::size_t width, bool adds, const Criterion& criterion,
               const Context& context) {
  std::vector<Step> steps;
  for (std::size_t j = 0; j < width; ++j) {
    if (std::ranges::binary_search(set, j) == adds) continue;
    Set next = set;
    if (std::erase(next, j) == 0) next.insert(std::ranges::upper_bound(next, j), j);
    steps.push_back({j, std::move(next), 0});
  }
  parallel_for(
      context, steps.size(), [&](std::size_t k) { steps[k].criterion = criterion(steps[k].set); },
      "selecting");
  return *std::ranges::max_element(steps, {}, &Step::criterion);
}

// By name, so that the order of the columns changes nothing.
Table candidates_of(const Table& table, std::size_t target, const Measure& measure,
                    Result& result) {
  Set usable;
  for (std::size_t j = 0; j < table.width(); ++j) {
    std::string objection = measure.objection(table.select({&j, 1}));
    if (table[j].constant) objection = concat("column ", in_quotes(table[j].name), " is constant");
    if (objection.empty()) {
      if (j != target) usable.push_back(j);
    } else if (j == target) {
      fail(Status::bad_data, "target: ", objection);
    } else {
      result.warn("a column is left out: " + objection);
    }
  }
  if (usable.empty())
    fail(Status::bad_data, "data: there is no column to select beside the target");
  std::ranges::sort(usable, {}, [&](std::size_t j) { return std::pair(table[j].name, j); });
  return table.select(usable);
}

}  // namespace

OptionSpecs selection_options() {
  const OptionSpecs own = {
      {"target", OptionType::text, "", "The column to explain. It must be set."},
      choice_option("search", {"forward", "backward"},
                    "forward adds columns one by one. backward removes them, which is slower but "
                    "finds columns that matter only together."),
      {"count", OptionType::integer, "",
       "How many columns to select. Unless set, the best set on the way, of at most 10 going "
       "forward.",
       1},
      {"standardise", OptionType::flag, "true",
       "Gives each continuous column a variance of 1 first."}};
  return own + declaration_options();
}

Result select_features(const Table& data, std::string_view method, const Options& options) {
  const MeasureMethod& row = method_named(measures(), method.empty() ? "rdc" : method, "measure");
  const Settings settings(options, row.options + selection_options(), row.name);
  const Context context(options);
  const std::unique_ptr<Measure> measure = row.make(settings);
  if (!settings.has("target"))
    fail(Status::invalid_argument, "option 'target' must name the column to explain");
  Table table = declared(data, settings);
  const std::size_t target = table.position(settings.text("target"), "target");
  if (!context.drops_missing()) table.refuse_missing("data");
  table = table.take_rows(table.complete_rows());
  if (table.rows() < fewest_test_rows(*measure)) {
    fail(Status::bad_data, "data: selection needs at least ", fewest_test_rows(*measure),
         " complete rows, but has ", table.rows());
  }
  context.require_memory(
      table.rows() * (24.0 + 300.0 / table.width()) * table.width() * context.threads(),
      "selection", "use fewer rows or threads");
  if (settings.flag("standardise")) table = standardised(table);
  Result result;
  const Table candidates = candidates_of(table, target, *measure, result);
  const std::size_t width = candidates.width();
  const bool adds = settings.text("search") == "forward";
  const std::size_t last = settings.has("count") ? settings.integer("count")
                           : adds                ? std::min(width, 10UL)
                                                 : 1;
  if (last > width)
    fail(Status::invalid_argument, "option 'count' is ", last, ", but there are only ", width,
         " columns to select from");

  const Criterion criterion(candidates, table.select({&target, 1}), *measure, context);
  Step step{0, {}, -HUGE_VAL};
  for (std::size_t j = 0; !adds && j < width; ++j) step.set.push_back(j);
  if (!adds) step.criterion = criterion(step.set);
  Step best = step;
  std::vector<std::string> columns;
  std::vector<double> criteria;
  while (step.set.size() != last) {
    step = best_step(step.set, width, adds, criterion, context);
    columns.push_back(candidates[step.column].name);
    criteria.push_back(step.criterion);
    if (settings.has("count") || step.criterion > best.criterion) best = step;
  }
  // Going forward, in the order that they were added.
  std::vector<std::string> selected = adds ? columns : candidates.select(best.set).names();
  selected.resize(best.set.size());

  Result steps;
  steps.set(adds ? "added" : "removed", std::move(columns));
  steps.set("criterion", std::move(criteria));
  result.set("method", row.name);
  result.set("selected", std::move(selected));
  result.set("criterion", std::string(criterion.name()));
  result.set("value", best.criterion);
  result.set("n", table.rows());
  result.set_records("steps", std::move(steps));
  record_settings(settings, context, result);
  return result;
}

}  // namespace causant
