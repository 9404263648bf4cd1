#include "causal/direction/calls.hpp"

#include <array>
#include <cmath>

#include "base/declarations.hpp"
#include "base/parallel.hpp"
#include "base/records.hpp"
#include "causal/direction/arguments.hpp"
#include "causal/direction/classical/discrete_anm.hpp"
#include "causal/direction/identifiability.hpp"
#include "dependence/arguments.hpp"
#include "numeric/ranks.hpp"

namespace causant::direction {
namespace {

void require_usable(const Table& pair, const Judge& judge) {
  for (const ColumnPtr& column : pair.columns()) {
    if (const std::string objection = judge.objection(*column); !objection.empty()) {
      fail(Status::bad_data, objection);
    }
  }
}

// Values over 50 times as far from the median as the first decile is from the last.
void warn_of_far_values(const Column& column, Result& result) {
  Array<double> sorted = column.values;
  std::erase_if(sorted, [](double value) { return !std::isfinite(value); });
  if (sorted.size() < kFewestRows) return;
  sort_values(sorted);
  const std::size_t decile = sorted.size() / 10;
  const double reach = 50 * (sorted[sorted.size() - 1 - decile] - sorted[decile]);
  for (const double end : {sorted.front(), sorted.back()}) {
    if (reach == 0 || std::abs(end - sorted[sorted.size() / 2]) <= reach) continue;
    result.warn(concat("column ", in_quotes(column.name), " holds ", end,
                       ", so far from its other values that it can reverse a verdict; if it means "
                       "missing, declare it with na"));
  }
}

void warn_of_columns(const Table& table, const Judge& judge, Result& result) {
  warn_of_constants(table, result);
  for (const ColumnPtr& column : table.columns()) {
    if (column->labels.empty()) warn_of_far_values(*column, result);
    if (!is_nominal(*column) || !judge.objection(*column).empty()) continue;
    result.warn(
        concat(judge.method(), " takes the labels of ", in_quotes(column->name),
               " as a cycle in their sorted order, so renaming them can change the verdict"));
  }
}

// pair(k) gives the complete rows of the k-th. Keys: method, score, pairs and settings.
template <class MakePair>
Result judge_all(std::size_t count, const MakePair& pair, const Judge& judge,
                 const Context& context) {
  constexpr double kBytesPerPair = 2500;
  context.require_memory(kBytesPerPair * count, "the verdicts", "ask for fewer pairs");
  std::vector<Result> records(count);
  std::vector<double> scores(count);
  const auto judge_one = [&](std::size_t k) {
    const Table table = pair(k);
    const Verdict verdict = judge(table, context);
    records[k].set("x", table[0].name);
    records[k].set("y", table[1].name);
    verdict.write(records[k], verdict.decision());
    scores[k] = verdict.score;
  };
  parallel_for(context, count, judge_one, "judging pairs");
  Result result;
  result.set("method", judge.method());
  result.set("score", std::move(scores));
  result.set_records("pairs", fields_of(records));
  record_settings(judge.settings(), context, result);
  return result;
}

using Positions = std::array<std::size_t, 2>;

// Each column against the target, or against each later one.
std::vector<Positions> pairs_of(const Table& table, const Judge& judge,
                                std::optional<std::size_t> target, Result& notes) {
  if (target) require_usable(table.select({&*target, 1}), judge);
  std::vector<std::size_t> usable;
  for (std::size_t j = 0; j < table.width(); ++j) {
    if (const std::string objection = judge.objection(table[j]); !objection.empty()) {
      notes.warn(concat("skipped: ", objection));
    } else if (j != target) {
      usable.push_back(j);
    }
  }
  std::vector<Positions> pairs;
  for (auto x = usable.begin(); x != usable.end(); ++x) {
    if (target) pairs.push_back({*x, *target});
    for (auto y = x + 1; !target && y != usable.end(); ++y) pairs.push_back({*x, *y});
  }
  // Unordered categories have a direction only against another discrete column.
  std::erase_if(pairs, [&](const Positions& pair) {
    if (!is_nominal(table[pair[0]]) && !is_nominal(table[pair[1]])) return false;
    const Table both = table.select(pair);
    const Table complete = both.take_rows(both.complete_rows());
    if (complete.rows() < kFewestRows || looks_discrete(pair_of(complete))) return false;
    notes.warn(concat("skipped: ", in_quotes(both[0].name), " with ", in_quotes(both[1].name),
                      ", as one has unordered categories and the other is not discrete"));
    return true;
  });
  return pairs;
}

}  // namespace

Result of_pair(const Table& x, const Table& y, std::string_view method, const Options& options) {
  const Judge judge(direction_method(method), options);
  const Context context(options);
  const Table table = complete_pair(x, y, context);
  require_usable(table, judge);
  const Verdict verdict = judge(table, context);
  Result result;
  result.set("method", judge.method());
  verdict.write(result, verdict.decision());
  record_settings(judge.settings(), context, result);
  warn_of_columns(table, judge, result);
  return result;
}

Result of_pairs(std::span<const Table> pairs, const Judge& judge, const Options& options) {
  const Context context(options);
  std::vector<Table> complete;
  for (const Table& pair : pairs) {
    require_usable(
        complete.emplace_back(complete_pair(pair, concat("pairs[", complete.size(), "]"), context)),
        judge);
  }
  Result result = judge_all(
      complete.size(), [&](std::size_t k) { return complete[k]; }, judge, context);
  for (const Table& pair : complete) warn_of_columns(pair, judge, result);
  return result;
}

OptionSpecs table_options() {
  const OptionSpecs own = {
      {"target", OptionType::text, "", "Judges each other column, as x, against this one alone."}};
  return own + declaration_options();
}

Result of_table(const Table& data, std::string_view method, const Options& options) {
  const Judge judge(direction_method(method), options, table_options());
  const Settings& settings = judge.settings();
  const Context context(options);
  const Table table = declared(data, settings);
  const std::size_t width = table.width();
  if (width < 2) fail(Status::bad_data, "data: a direction needs 2 columns, but there are ", width);
  if (!context.drops_missing()) table.refuse_missing("data");
  std::optional<std::size_t> target;
  if (settings.has("target")) target = table.position(settings.text("target"), "target");

  Result notes;
  const std::vector<Positions> pairs = pairs_of(table, judge, target, notes);
  Result result = judge_all(
      pairs.size(),
      [&](std::size_t k) { return complete_pair(table.select(pairs[k]), "data", context); }, judge,
      context);
  Grid<double> grid{std::vector<double>(target ? width : width * width, NAN), target ? 0 : width};
  const std::vector<double>& scores = result.get<Grid<double>>("score").cells;
  for (std::size_t k = 0; k < pairs.size(); ++k) {
    const auto [x, y] = pairs[k];
    grid.cells[target ? x : x * width + y] = scores[k];
    if (!target) grid.cells[y * width + x] = -scores[k];
  }
  result.set("score", std::move(grid));
  result.set("names", table.names());
  for (const std::string& note : notes.warnings()) result.warn(note);
  warn_of_columns(table, judge, result);
  return result;
}

}  // namespace causant::direction
