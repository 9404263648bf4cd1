#include "dependence/screen.hpp"

#include <algorithm>

#include "base/declarations.hpp"
#include "base/limits.hpp"
#include "dependence/all_pairs.hpp"
#include "dependence/arguments.hpp"
#include "dependence/relate.hpp"
#include "dependence/screen_cells.hpp"

namespace causant {
namespace {

Table groups_of(const Table& data, const Settings& settings) {
  if (!settings.has("groups")) return {};
  const std::vector<std::string> names = settings.texts("groups");
  if (names.size() != 1)
    fail(Status::invalid_argument, "in a screen, option 'groups' must name one column");
  Table groups({data.columns()[data.position(names[0], "groups")]});
  if (groups.has_missing())
    fail(Status::bad_data, "groups: column ", in_quotes(names[0]), " has missing cells");
  return groups;
}

Table without(const Table& table, const Table& groups) {
  std::vector<ColumnPtr> columns = table.columns();
  if (groups.width() > 0)
    std::erase_if(columns, [&](const ColumnPtr& column) { return column->name == groups[0].name; });
  return Table(std::move(columns));
}

void check_size(const Table& table, bool has_target, const Measure& measure,
                const Context& context) {
  if (table.width() < 2) {
    fail(Status::bad_data, "data: a screen needs at least 2 columns, but has ", table.width());
  }
  if (const std::size_t fewest = fewest_test_rows(measure); table.rows() < fewest) {
    fail(Status::bad_data, "data: a screen needs at least ", fewest, " rows, but has ",
         table.rows());
  }
  constexpr Limit kPairedColumns{50'000, "columns in a screen without a target"};
  if (!has_target) kPairedColumns.check(table.width());
  if (!context.drops_missing()) table.refuse_missing("data");
  const double pairs = has_target ? table.width() : table.width() * (table.width() - 1) / 2.0;
  const double tests = measure.is_symmetric() ? pairs : 2 * pairs;
  context.require_memory(340 * tests + 150.0 * table.rows(), "the screen",
                         "choose fewer columns or rows, or a target");
}

// The columns to test, without the target.
std::vector<std::size_t> usable_columns(const Table& table, std::optional<std::size_t> target,
                                        const Measure& measure, std::string_view method,
                                        Result& result) {
  std::vector<std::size_t> usable;
  for (std::size_t j = 0; j < table.width(); ++j) {
    const std::string objection = measure.objection(table.select({&j, 1}));
    if (objection.empty()) {
      if (j != target) usable.push_back(j);
    } else if (j == target) {
      fail(Status::bad_data, method, " is not defined for the target: ", objection);
    } else {
      result.warn(concat(method, " skips a column: ", objection));
    }
    if (table[j].constant) {
      result.warn(concat("column ", in_quotes(table[j].name),
                         " is constant, so it carries no information"));
    }
  }
  return usable;
}

}  // namespace

OptionSpecs screen_options() {
  const OptionSpecs own = {
      {"target", OptionType::text, "", "Tests each other column against this one alone."},
      choice_option("correction", {"bh", "by", "holm", "max", "none"},
                    "How q_value allows for the number of pairs: Benjamini-Hochberg, "
                    "Benjamini-Yekutieli, Holm, or the largest statistic under each permutation."),
  };
  return own + null_options() + declaration_options();
}

Result screen(const Table& data, std::string_view method, const Options& options) {
  const MeasureMethod& row = method_named(measures(), method.empty() ? "hsic" : method, "measure");
  const Settings settings(options, row.options + screen_options(), row.name);
  const Context context(options);
  const std::unique_ptr<Measure> measure = row.make(settings);
  FamilyMaximum maximum;
  const bool uses_maximum = settings.text("correction") == "max";
  const NullChoice null(settings, uses_maximum ? &maximum : nullptr, settings.has("target"));
  const Table groups = groups_of(data, settings);
  const Table table = without(declared(data, settings), groups);
  std::optional<std::size_t> target;
  if (settings.has("target")) target = table.position(settings.text("target"), "target");
  check_size(table, target.has_value(), *measure, context);

  Result result;
  result.set("method", row.name);
  ScreenCells cells(table.names(), target, measure->is_symmetric());
  std::vector<Result> columns(table.width());
  std::atomic<std::size_t> too_short = 0;
  const PairSink sink = {
      [&](std::uint32_t x, std::uint32_t y, std::int64_t rows, const Outcome* outcome) {
        too_short += !outcome && x != y;
        cells.set(x, y, rows, outcome);
      },
      [&](std::size_t column, const Variable& variable) { variable.describe(columns[column]); }};
  test_all_pairs(table, groups, usable_columns(table, target, *measure, row.name, result), target,
                 *measure, null, sink, context);
  if (too_short > 0) {
    result.warn(concat("pairs with fewer than ", fewest_test_rows(*measure),
                       " complete rows were not tested: ", too_short.load(), " of them"));
  }
  if (uses_maximum) {
    cells.correct(maximum);
  } else {
    cells.correct(settings.text("correction"));
  }
  cells.write(columns, result);
  record_settings(settings, context, result);
  return result;
}

}  // namespace causant
