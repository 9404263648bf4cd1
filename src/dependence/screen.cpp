#include "dependence/screen.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/declarations.hpp"
#include "base/records.hpp"
#include "dependence/all_pairs.hpp"
#include "dependence/arguments.hpp"
#include "dependence/corrections.hpp"
#include "dependence/relate.hpp"

namespace causant {
namespace {

constexpr double kUntested = std::numeric_limits<double>::quiet_NaN();

struct Cell {
  std::uint32_t x = 0;
  std::uint32_t y = 0;
  std::int64_t rows = 0;
  double value = kUntested;
  double effect = kUntested;
  double p = kUntested;
  double log_p = kUntested;
  double q = kUntested;
  const char* null = nullptr;  // Null if it was not tested.
  double standardised = 0;
};

Cell cell_of(std::uint32_t x, std::uint32_t y, std::int64_t rows, const Outcome* outcome) {
  if (!outcome) return {x, y, rows};
  Cell cell{x, y, rows, outcome->statistic, outcome->effect};
  if (x == y) return cell;
  cell.p = outcome->tail.p;
  cell.log_p = outcome->tail.log_p;
  cell.null = outcome->null;
  cell.standardised = outcome->standardised;
  return cell;
}

// The pairs' results, and the forms that a Result gives them in.
class Cells {
 public:
  Cells(std::vector<std::string> names, std::optional<std::size_t> target, bool is_symmetric)
      : names_(std::move(names)), target_(target), directions_(is_symmetric ? 1 : 2) {
    cells_.resize(directions_ * (target ? names_.size() : names_.size() * (names_.size() + 1) / 2));
  }

  // In the first direction, x is the target, or is not after y.
  Cell& at(std::size_t x, std::size_t y) {
    const bool is_reversed = target_ ? y == *target_ : x > y;
    if (is_reversed) std::swap(x, y);
    return cells_[directions_ * (target_ ? y : y * (y + 1) / 2 + x) + is_reversed];
  }

  void correct(std::string_view correction) {
    std::vector<double> p_values;
    p_values.reserve(cells_.size());
    for (const Cell& cell : cells_) p_values.push_back(cell.p);
    const std::vector<double> adjusted = adjusted_p_values(p_values, correction);
    for (std::size_t k = 0; k < cells_.size(); ++k) cells_[k].q = adjusted[k];
  }

  void correct(const FamilyMaximum& maximum) {
    for (Cell& cell : cells_) {
      if (cell.null) cell.q = std::max(cell.p, maximum.adjusted_p_value(cell.standardised));
    }
  }

  void write(Result& result) const {
    std::vector<const Cell*> ranked;
    for (const Cell& cell : cells_) {
      if (cell.null) ranked.push_back(&cell);
    }
    std::ranges::sort(
        ranked, {}, [](const Cell* cell) { return std::tuple(-cell->effect, cell->log_p, cell); });
    Result pairs;
    const auto list = [&](std::string_view key, const auto& field) {
      std::vector<std::decay_t<decltype(field(Cell()))>> values;
      values.reserve(ranked.size());
      for (const Cell* cell : ranked) values.push_back(field(*cell));
      pairs.set(key, std::move(values));
    };
    const auto list_and_grid = [&](std::string_view key, auto field) {
      list(key, [&](const Cell& cell) { return cell.*field; });
      result.set(key, grid(field));
    };
    result.set("names", names_);
    list("x", [&](const Cell& cell) { return names_[cell.x]; });
    list("y", [&](const Cell& cell) { return names_[cell.y]; });
    list_and_grid("value", &Cell::value);
    list_and_grid("effect", &Cell::effect);
    list_and_grid("p_value", &Cell::p);
    list_and_grid("log_p_value", &Cell::log_p);
    list_and_grid("q_value", &Cell::q);
    list_and_grid("n", &Cell::rows);
    list("null", [](const Cell& cell) { return std::string(cell.null); });
    result.set_records("pairs", std::move(pairs));
  }

 private:
  template <class T>
  Grid<T> grid(T Cell::*field) const {
    const std::size_t width = names_.size();
    Grid<T> grid{std::vector<T>(target_ ? width : width * width, Cell().*field),
                 target_ ? 0 : width};
    for (const Cell& cell : cells_) {
      if (cell.rows == 0) continue;
      const auto fill = [&](std::size_t x, std::size_t y) {
        if (!target_ || y == *target_) grid.cells[target_ ? x : x * width + y] = cell.*field;
      };
      fill(cell.x, cell.y);
      if (directions_ == 1) fill(cell.y, cell.x);
    }
    return grid;
  }

  std::vector<std::string> names_;
  std::optional<std::size_t> target_;
  std::size_t directions_;
  std::vector<Cell> cells_;
};

// A field for each key that some column has.
Result column_records(const Table& table, const std::vector<Result>& columns) {
  Result fields;
  fields.set("name", table.names());
  const Result details = fields_of(columns);
  for (const auto& [key, value] : details.entries()) fields.set(key, value);
  return fields;
}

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
  Cells cells(table.names(), target, measure->is_symmetric());
  std::vector<Result> columns(table.width());
  std::atomic<std::size_t> too_short = 0;
  const PairSink sink = {
      [&](std::uint32_t x, std::uint32_t y, std::int64_t rows, const Outcome* outcome) {
        too_short += !outcome && x != y;
        cells.at(x, y) = cell_of(x, y, rows, outcome);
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
  for (const Result& column : columns) {
    for (const std::string& warning : column.warnings()) result.warn(warning);
  }
  cells.write(result);
  result.set_records("columns", column_records(table, columns));
  record_settings(settings, context, result);
  return result;
}

}  // namespace causant
