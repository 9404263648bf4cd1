#include "dependence/two_sample/samples.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "base/declarations.hpp"
#include "base/error.hpp"
#include "base/random.hpp"
#include "numeric/grouping.hpp"
#include "numeric/ranks.hpp"

namespace causant::two_samples {
namespace {

constexpr std::size_t kFewestRows = 2;

// Where the option groups points, or past the last column if it is unset.
std::size_t group_position(const Table& table, const Settings& settings) {
  if (!settings.has("groups")) return table.width();
  const std::vector<std::string> names = settings.texts("groups");
  if (names.size() != 1) fail(Status::invalid_argument, "option 'groups' must name one column");
  return table.position(names[0], "groups");
}

// The declared columns to compare, and the one of groups if there is one.
std::pair<Table, Table> compared_and_groups(const Table& table, const Settings& settings,
                                            std::optional<std::size_t> by = {}) {
  const std::size_t group = group_position(table, settings);
  const Declarations declarations(table.names(), settings);
  std::vector<ColumnPtr> compared;
  for (const std::size_t j : declarations.kept) {
    if (j != by && j != group) compared.push_back(declarations.applied(j, table.columns()[j]));
  }
  if (group == table.width()) return {Table(std::move(compared)), Table()};
  return {Table(std::move(compared)), Table({declarations.applied(group, table.columns()[group])})};
}

void split_table(const Table& table, const Settings& settings, const Context& context,
                 GivenSamples& samples) {
  const std::size_t by = table.position(settings.text("by"), "by");
  const Declarations declarations(table.names(), settings);
  const ColumnPtr key = declarations.applied(by, table.columns()[by]);
  const auto [compared, within] = compared_and_groups(table, settings, by);
  if (compared.width() == 0) {
    fail(Status::bad_data, "there is no column to compare but the one of 'by'",
         within.width() ? " and that of 'groups'" : "");
  }
  samples.arguments.push_back(compared);
  if (!context.drops_missing()) {
    side_by_side(side_by_side(Table({key}), compared), within).refuse_missing("the table");
  }

  const Grouping groups = group_by_value(key->values);
  std::vector<Array<Row>> members(groups.count);
  for (std::size_t row = 0; row < table.rows(); ++row) members[groups.ids[row]].push_back(row);
  for (const Array<Row>& rows : members) {
    if (rows.empty() || !std::isfinite(key->values[rows[0]])) continue;
    const double value = key->values[rows[0]];
    samples.names.push_back(key->labels.empty() ? to_text(value)
                                                : key->labels[static_cast<std::size_t>(value)]);
    samples.tables.push_back(compared.take_rows(rows));
    samples.sources.push_back(rows);
    if (within.width()) samples.groups.push_back(within.take_rows(rows));
  }
  if (samples.tables.size() < 2) {
    fail(Status::bad_data, "by: column ", in_quotes(key->name),
         " must have at least 2 values, one for each sample, but has ", samples.tables.size());
  }
}

Array<Row> ends_of_runs(const Table& table, std::span<const Row> order) {
  Array<Row> ends;
  for (std::size_t k = 1; k <= order.size(); ++k) {
    const auto differs = [&](const ColumnPtr& column) {
      return column->values[order[k]] != column->values[order[k - 1]];
    };
    if (k == order.size() || std::ranges::any_of(table.columns(), differs)) ends.push_back(k);
  }
  return ends;
}

}  // namespace

OptionSpecs sample_options() {
  const OptionSpecs own = {{"by", OptionType::text, "",
                            "Splits one table into a sample for each value of this column."}};
  return own + declaration_options();
}

Table matched_columns(const Table& table, std::string_view name, const Table& model,
                      std::string_view model_name) {
  const std::vector<std::string> names = table.names();
  if (names == model.names()) return table;
  std::vector<std::size_t> positions;
  bool is_any_moved = false;
  for (std::size_t j = 0; j < model.width(); ++j) {
    const std::size_t found = std::ranges::find(names, model[j].name) - names.begin();
    if (found == names.size()) continue;
    positions.push_back(found);
    is_any_moved |= found != j;
  }
  if (positions.size() == model.width()) return table.select(positions);
  if (table.width() != model.width()) {
    fail(Status::bad_data, model_name, " has ", model.width(), " columns, but ", name, " has ",
         table.width());
  }
  if (is_any_moved) {
    fail(Status::bad_data, "the columns of ", model_name, " (", join(model.names(), ", "),
         ") and of ", name, " (", join(names, ", "), ") match neither by name nor by position");
  }
  return table;
}

GivenSamples::GivenSamples(std::span<const Table> given, const Settings& settings,
                           const Context& context) {
  if (settings.has("by")) {
    if (given.size() != 1)
      fail(Status::invalid_argument, "option 'by' splits one table, but there are ", given.size());
    split_table(given[0], settings, context, *this);
    return;
  }
  if (given.size() < 2) {
    fail(Status::invalid_argument, "give at least 2 samples, or one table and the option 'by'");
  }
  const auto called = [&](std::size_t g) {
    return concat(given.size() > 2 ? "sample " : "", names[g]);
  };
  for (std::size_t g = 0; g < given.size(); ++g) {
    names.push_back(given.size() > 2 ? to_text(g) : g == 0 ? "x" : "y");
    const auto [table, within] =
        given[g].width() ? compared_and_groups(given[g], settings) : std::pair<Table, Table>();
    if (table.width() == 0) fail(Status::bad_data, called(g), " has no columns");
    if (g > 0 && table.width() != tables[0].width()) {
      fail(Status::bad_data, called(0), " has ", tables[0].width(), " columns, but ", called(g),
           " has ", table.width());
    }
    if (!context.drops_missing()) side_by_side(table, within).refuse_missing(called(g));
    if (within.width()) groups.push_back(within);
    tables.push_back(g == 0 ? table : matched_columns(table, called(g), tables[0], called(0)));
  }
  arguments = tables;
  Row first = 0;
  for (const Table& table : tables) {
    Array<Row>& rows = sources.emplace_back(table.rows());
    std::iota(rows.begin(), rows.end(), first);
    first += rows.size();
  }
}

Samples::Samples(const GivenSamples& given, const Context& context) {
  std::vector<Table> complete;
  std::vector<Table> groups;
  for (const Table& table : given.tables) {
    const Label label = complete.size();
    const Table within = given.groups.empty() ? Table() : given.groups[label];
    const Array<Row> kept = side_by_side(table, within).complete_rows();
    complete.push_back(kept.size() < table.rows() ? table.take_rows(kept) : table);
    if (within.width()) groups.push_back(within.take_rows(kept));
    for (const Row row : kept) sources.push_back(given.sources[label][row]);
    sizes.push_back(complete.back().rows());
    if (sizes.back() < kFewestRows) {
      fail(Status::bad_data, "each sample needs at least ", kFewestRows, " complete rows, but ",
           in_quotes(given.names[label]), " has ", sizes.back());
    }
    labels.resize(labels.size() + sizes.back());
    std::fill(labels.end() - sizes.back(), labels.end(), label);
  }
  context.require_memory(size() * (96.0 + 40.0 * complete[0].width()), "pooling the samples",
                         "use fewer rows");
  rows = stacked(complete);
  sort_rows(groups.empty() ? Table() : stacked(groups), context);
  largest_first_.resize(count());
  std::iota(largest_first_.begin(), largest_first_.end(), 0);
  std::ranges::sort(largest_first_, std::greater(),
                    [&](Label g) { return std::pair(sizes[g], g); });
}

void Samples::sort_rows(const Table& groups, const Context& context) {
  // Ties come in the order of the samples, whatever the order within each.
  const Array<Row> order = row_order(side_by_side(rows, groups));
  run_ends = ends_of_runs(rows, order);
  rows = rows.take_rows(order);
  for (Array<Row>* list : {&labels, &sources}) {
    const Array<Row> unsorted = *list;
    for (std::size_t k = 0; k < size(); ++k) (*list)[k] = unsorted[order[k]];
  }
  // Each list gets the same shuffle, so that a label stays with its group.
  const auto shuffle_ties = [&](std::span<Row> list) {
    RandomStream random(context.seed(), "tied rows");
    Row begin = 0;
    for (const Row end : run_ends) {
      random.shuffle(list.subspan(begin, end - begin));
      begin = end;
    }
  };
  shuffle_ties(labels);
  if (groups.width() == 0) return;
  Grouping grouping = group_by_value(groups.take_rows(order)[0].values);
  shuffle_ties(grouping.ids);
  list_members(grouping.ids);
}

void Samples::list_members(std::span<const Row> group_of_row) {
  members_.resize(size());
  std::iota(members_.begin(), members_.end(), 0);
  std::ranges::stable_sort(members_, {}, [&](Row row) { return group_of_row[row]; });
  bool is_any_mixed = false;
  for (std::size_t k = 1; k <= size(); ++k) {
    if (k == size() || group_of_row[members_[k]] != group_of_row[members_[k - 1]]) {
      group_ends_.push_back(k);
    } else {
      is_any_mixed |= labels[members_[k]] != labels[members_[k - 1]];
    }
  }
  if (!is_any_mixed) {
    fail(Status::bad_data,
         "groups: no group has rows of two samples, so there is nothing to permute");
  }
}

double Samples::pairs_across() const {
  double pairs = 0;
  for (const double n : sizes) pairs += n * (size() - n) / 2;
  return pairs;
}

void Samples::relabel(std::uint64_t seed, std::size_t replicate, std::span<Label> dealt) const {
  RandomStream random(seed, "relabelling", replicate);
  if (!group_ends_.empty()) {
    Row begin = 0;
    for (const Row end : group_ends_) {
      for (Row k = begin; k < end; ++k) {
        const Row place = members_[begin + random.below(k - begin + 1)];
        dealt[members_[k]] = dealt[place];
        dealt[place] = labels[members_[k]];
      }
      begin = end;
    }
    return;
  }
  // Fisher and Yates from the inside out, which need not shuffle the largest sample among itself.
  std::ranges::fill(dealt, largest_first_[0]);
  std::size_t filled = sizes[largest_first_[0]];
  for (const Label label : std::span(largest_first_).subspan(1)) {
    for (const std::size_t end = filled + sizes[label]; filled < end; ++filled) {
      const std::size_t place = random.below(filled + 1);
      dealt[filled] = dealt[place];
      dealt[place] = label;
    }
  }
}

void Samples::require_two(std::string_view method) const {
  if (count() != 2) fail(Status::invalid_argument, method, " compares 2 samples, not ", count());
}

void Samples::require_one_ordered_column(std::string_view method) const {
  if (rows.width() != 1) {
    fail(Status::bad_data, method, " takes one column, not ", rows.width(),
         "; mmd, energy and the Friedman-Rafsky tests take any number");
  }
  if (rows[0].is_categorical()) {
    fail(Status::bad_data, method, " needs ordered values, but column ", in_quotes(rows[0].name),
         " is categorical; chi_square compares categories");
  }
}

}  // namespace causant::two_samples
