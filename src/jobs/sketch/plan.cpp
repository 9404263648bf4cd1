#include "jobs/sketch/plan.hpp"

#include "base/declarations.hpp"
#include "base/random.hpp"
#include "jobs/inventory.hpp"
#include "jobs/sketch/pilot.hpp"
#include "numeric/ranks.hpp"

namespace causant::sketches {
namespace {

using Names = std::vector<std::string>;

Table sampled(const Table& table, std::size_t most_rows, std::uint64_t seed) {
  Pilot pilot(most_rows, seed);
  pilot.add(table);
  return pilot.rows();
}

std::set<std::string> as_set(const Names& names) { return {names.begin(), names.end()}; }

// Labels are judged by the sample, which sees more of them, and numbers by the rows in order.
Flaws flaws_of(const Table& sample, const Table& in_order, const Source& source) {
  Flaws flaws = identifiers_and_dates(sample, source);
  for (const auto& flaw : identifiers_and_dates(in_order, source)) {
    if (sample[sample.position(flaw.first, "pilot")].labels.empty()) flaws.insert(flaw);
  }
  return flaws;
}

Survey survey_of(const Inventory& inventory) {
  const Result& columns = inventory.columns;
  Survey survey{columns.get<Grid<std::string>>("name").cells,
                columns.get<Grid<std::string>>("kind").cells,
                columns.get<Grid<std::int64_t>>("distinct").cells,
                columns.get<Grid<std::string>>("note").cells};
  // A column that is constant in the pilot may vary later.
  std::ranges::replace(survey.flaws, kConstantNote, "");
  return survey;
}

std::vector<std::optional<double>> bandwidths_of(const Table& table, const Settings& settings) {
  std::vector<std::optional<double>> bandwidths(table.width());
  for (const char* key : {"bandwidth", "bandwidths"}) {
    if (settings.has(key) && settings.integer("features") == 0)
      fail(Status::invalid_argument, "option ", in_quotes(key), " has no use with features=0");
  }
  if (settings.has("bandwidth")) bandwidths.assign(table.width(), settings.real("bandwidth"));
  for (const std::string_view entry : settings.texts("bandwidths")) {
    const std::size_t equals = entry.rfind('=');
    const std::optional<double> value = parse_real(trim(entry.substr(equals + 1)));
    if (equals == std::string_view::npos || !value || !(*value > 0)) {
      fail(Status::invalid_argument, "bandwidths: ", in_quotes(entry),
           " must be a column and a positive number, as in weight=500");
    }
    const std::size_t j = table.position(trim(entry.substr(0, equals)), "bandwidths");
    if (table[j].is_categorical())
      fail(Status::invalid_argument, "bandwidths: ", in_quotes(table[j].name), " is categorical");
    bandwidths[j] = value;
  }
  return bandwidths;
}

Table complete_part(const Table& pilot) {
  Table complete = pilot.take_rows(pilot.complete_rows());
  if (complete.rows() >= 2) return complete;
  const Column& worst = **std::ranges::max_element(
      pilot.columns(), {}, [](const ColumnPtr& column) { return column->missing; });
  fail(Status::bad_data, "a sketch takes complete rows, and under 2 of the pilot's ", pilot.rows(),
       " are; column ", in_quotes(worst.name), " misses the most cells (", worst.missing,
       "), and the option exclude leaves it out");
}

bool is_unnamed(const Names& names) {
  for (std::size_t j = 0; j < names.size(); ++j) {
    if (names[j] != to_text(j)) return false;
  }
  return true;
}

Names list_of(const Fields& saved, std::string_view key) {
  return {saved.texts(key).begin(), saved.texts(key).end()};
}

}  // namespace

OptionSpecs plan_options() {
  const OptionSpecs own = {
      {"features", OptionType::integer, "12",
       "The most features of each column's Gaussian kernel, for hsic and rcot.", 0, 100},
      {"bandwidth", OptionType::real, "",
       "That kernel's bandwidth in every column; each one's median distance if unset.", 1e-300},
      {"bandwidths", OptionType::texts, "", "The same for single columns, as in weight=500."},
      {"rank_features", OptionType::integer, "5",
       "The most smooth functions of each column's ranks, for rdc and rcot. spearman needs one.", 0,
       12},
      {"max_labels", OptionType::integer, "50",
       "How many labels of a column are kept apart. The rarer ones are pooled.", 1, 1000},
      {"pilot_rows", OptionType::integer, "20000", "The most rows that the plan is made from.", 2,
       1e8},
      {"kept_rows", OptionType::integer, "2000",
       "How many of those stay in the plan, to calibrate nulls and for the checks of analyze.", 0,
       1e6},
  };
  return own + row_plan_options() + declaration_options();
}

Fields plan_settings(const Options& options) {
  Result described;
  Settings(options, plan_options(), "a sketch's plan").describe(described);
  Context(options).describe(described);
  Fields settings;
  for (const auto& entry : described.entries()) {
    std::visit(
        [&](const auto& value) {
          if constexpr (requires { Fields::Value(value.cells); }) {
            if (!value.cells.empty()) settings.set(entry.first, value.cells);
          } else if constexpr (requires { Fields::Value(value); }) {
            settings.set(entry.first, value);
          }
        },
        entry.second);
  }
  return settings;
}

Plan::Plan(const Table& pilot, const Options& options, const Source& source,
           const Table& first_rows)
    : settings_(plan_settings(options)), given_names_(pilot.names()) {
  const Settings settings(options, plan_options(), "a sketch's plan");
  const Context context(options);
  if (pilot.rows() < 2)
    fail(Status::bad_data, "pilot: a plan needs at least 2 rows, but there are ", pilot.rows());
  const Table chosen = declared(pilot, settings);
  const Table sample = sampled(chosen, settings.integer("pilot_rows"), context.seed());
  pilot_rows_ = sample.rows();
  const std::set<std::string> surveyed = as_set(chosen.names());
  unread_names_ = source.names_with(pilot);
  std::erase_if(unread_names_, [&](const std::string& name) { return surveyed.contains(name); });
  plan_columns(sample, flaws_of(sample, first_rows.width() ? first_rows : chosen, source), settings,
               context);
  std::vector<ColumnPtr> own;
  own.reserve(columns_.size());
  for (const ColumnPlan& column : columns_)
    own.push_back(column.conformed(sample.columns()[sample.position(column.name(), "pilot")]));
  const Table complete = complete_part(Table(std::move(own)));
  // Sorted, since the scales of the maps of rows are sums, whose rounding follows the order.
  Array<Row> order = row_order(sorted_by_name(complete));
  rows_ = RowPlan(complete.take_rows(order), options, settings, context);
  RandomStream(context.seed(), "rows kept in a plan").shuffle(order);
  order.resize(std::min<std::size_t>(order.size(), settings.integer("kept_rows")));
  kept_ = complete.take_rows(order);
  context.require_memory(24.0 * (width() * width() + rows_.width() * rows_.width()), "the sketch",
                         "choose fewer columns or features");
}

void Plan::plan_columns(const Table& pilot, const Flaws& flaws, const Settings& settings,
                        const Context& context) {
  const Inventory inventory = take_inventory(pilot, flaws);
  survey_ = survey_of(inventory);
  const Table& table = inventory.nodes;
  if (table.width() == 0) {
    fail(Status::bad_data, "pilot: no column can be sketched",
         pilot.width() ? concat("; ", in_quotes(survey_.names[0]), " ", survey_.flaws[0]) : "");
  }
  const Declarations declarations(given_names_, settings);
  const std::vector<std::optional<double>> bandwidths = bandwidths_of(table, settings);
  for (std::size_t j = 0; j < table.width(); ++j) {
    context.check_cancel();
    const std::size_t given = std::ranges::find(given_names_, table[j].name) - given_names_.begin();
    const ColumnChoices choices{static_cast<std::size_t>(settings.integer("features")),
                                static_cast<std::size_t>(settings.integer("rank_features")),
                                static_cast<std::size_t>(settings.integer("max_labels")),
                                bandwidths[j], declarations.of_column[given].missing_codes};
    columns_.emplace_back(table[j], choices, context);
  }
  lay_out();
}

Names Plan::source_names() const {
  Names names = survey_.names;
  names.insert(names.end(), unread_names_.begin(), unread_names_.end());
  return names;
}

void Plan::lay_out() {
  starts_ = {0};
  for (const ColumnPlan& column : columns_) starts_.push_back(starts_.back() + column.width());
}

Plan::Plan(const Fields& saved)
    : settings_(saved.part("settings")),
      given_names_(list_of(saved, "given_names")),
      pilot_rows_(saved.integer("pilot_rows", 2, kMaxRows)) {
  if (saved.has("unread_names")) unread_names_ = list_of(saved, "unread_names");
  const Context checked(with_missing({}));
  survey_ = {list_of(saved, "surveyed"), list_of(saved, "kinds"),
             saved.numbers<std::int64_t>("distinct"), list_of(saved, "flaws")};
  const std::size_t surveyed = survey_.names.size();
  if (survey_.kinds.size() != surveyed || survey_.distinct.size() != surveyed ||
      survey_.flaws.size() != surveyed) {
    fail_damaged("the lists of the pilot's columns differ in length");
  }
  std::set<std::string> unused(given_names_.begin(), given_names_.end());
  for (const Fields& part : saved.parts("columns")) {
    const std::string& name = columns_.emplace_back(part).name();
    if (unused.erase(name) == 0)
      fail_damaged("column ", in_quotes(name), " occurs twice, or is not the pilot's");
  }
  if (columns_.empty()) fail_damaged("its plan has no columns");
  lay_out();
  load_kept(saved);
  rows_ = RowPlan(saved.part("row_features"), kept_);
}

void Plan::load_kept(const Fields& saved) {
  const std::size_t rows = saved.integer("kept_rows", 0, pilot_rows_);
  auto cell = saved.numbers<double>("kept", rows * columns_.size()).begin();
  std::vector<ColumnPtr> kept;
  for (const ColumnPlan& column : columns_) {
    Array<double> values(cell, cell + rows);
    cell += rows;
    const auto is_possible = [&](double value) {
      return column.labels().empty()
                 ? value >= column.lowest() && value <= column.highest()
                 : value >= 0 && value < column.labels().size() && value == std::floor(value);
    };
    if (!std::ranges::all_of(values, is_possible))
      fail_damaged("a kept row has a value that column ", in_quotes(column.name()), " has not");
    kept.push_back(column.column_of(std::move(values)));
  }
  kept_ = Table(std::move(kept));
}

Fields Plan::save() const {
  std::vector<Fields> columns;
  std::vector<double> kept;
  for (std::size_t j = 0; j < columns_.size(); ++j) {
    columns.push_back(columns_[j].save());
    kept.insert(kept.end(), kept_[j].values.begin(), kept_[j].values.end());
  }
  Fields saved;
  saved.set("settings", std::vector{settings_});
  saved.set("given_names", given_names_);
  if (!unread_names_.empty()) saved.set("unread_names", unread_names_);
  saved.set("surveyed", survey_.names);
  saved.set("kinds", survey_.kinds);
  saved.set("distinct", survey_.distinct);
  saved.set("flaws", survey_.flaws);
  saved.set("pilot_rows", static_cast<std::int64_t>(pilot_rows_));
  saved.set("columns", std::move(columns));
  saved.set("row_features", std::vector{rows_.save()});
  saved.set("kept_rows", static_cast<std::int64_t>(kept_.rows()));
  saved.set("kept", std::move(kept));
  return saved;
}

Options Plan::with_missing(Options options) const {
  options.values.emplace("missing", settings_.get<std::string>("missing"));
  return options;
}

Table Plan::conformed(const Table& batch) const {
  const Names names = batch.names();
  // Numbers are names too, if the plan or its pilot had just those, in whatever order.
  const bool is_by_position = is_unnamed(names) &&
                              !std::ranges::is_permutation(names, this->names()) &&
                              !std::ranges::is_permutation(names, given_names_);
  if (is_by_position && names.size() != given_names_.size()) {
    fail(Status::bad_data, "batch: it has ", names.size(),
         " columns without names, but the pilot had ", given_names_.size());
  }
  const Names& known = is_by_position ? given_names_ : names;
  std::vector<ColumnPtr> columns;
  for (const ColumnPlan& column : columns_) {
    const auto found = std::ranges::find(known, column.name());
    if (found == known.end()) {
      fail(Status::bad_data, "batch: it lacks the plan's column ", in_quotes(column.name()),
           "; the nearest is ", in_quotes(nearest_name(column.name(), known)));
    }
    columns.push_back(column.conformed(batch.columns()[found - known.begin()]));
  }
  return Table(std::move(columns));
}

Moments Plan::moments(const Table& rows, const Context& context) const {
  const auto fill = [&](std::size_t begin, View block) {
    for (std::size_t j = 0; j < columns_.size(); ++j) {
      columns_[j].fill(std::span(rows[j].values).subspan(begin, block.rows),
                       block.column_range(starts_[j], starts_[j + 1]));
    }
  };
  return wide_moments(rows.rows(), width(), fill, Precision::full, context);
}

}  // namespace causant::sketches
