#include "dependence/two_sample/samples.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/declarations.hpp"
#include "base/error.hpp"
#include "base/random.hpp"
#include "numeric/grouping.hpp"
#include "numeric/ranks.hpp"

namespace causant::two_samples {
namespace {

constexpr std::size_t kFewestRows = 2;

void split_table(const Table& table, const Settings& settings, const Context& context,
                 GivenSamples& samples) {
  const std::size_t by = table.position(settings.text("by"), "by");
  const Declarations declarations(table.names(), settings);
  const ColumnPtr key = declarations.applied(by, table.columns()[by]);
  std::vector<ColumnPtr> others;
  for (const std::size_t j : declarations.kept) {
    if (j != by) others.push_back(declarations.applied(j, table.columns()[j]));
  }
  if (others.empty()) fail(Status::bad_data, "there is no column to compare but the one of 'by'");
  const Table& compared = samples.arguments.emplace_back(std::move(others));
  if (!context.drops_missing()) side_by_side(Table({key}), compared).refuse_missing("the table");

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
    const Table table = given[g].width() ? declared(given[g], settings) : Table();
    if (table.width() == 0) fail(Status::bad_data, called(g), " has no columns");
    if (g > 0 && table.width() != tables[0].width()) {
      fail(Status::bad_data, called(0), " has ", tables[0].width(), " columns, but ", called(g),
           " has ", table.width());
    }
    if (!context.drops_missing()) table.refuse_missing(called(g));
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
  for (const Table& table : given.tables) {
    const Label label = complete.size();
    const Array<Row> kept = table.complete_rows();
    complete.push_back(table.has_missing() ? table.take_rows(kept) : table);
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
  sort_rows(context);
  largest_first_.resize(count());
  std::iota(largest_first_.begin(), largest_first_.end(), 0);
  std::ranges::sort(largest_first_, std::greater(),
                    [&](Label g) { return std::pair(sizes[g], g); });
}

void Samples::sort_rows(const Context& context) {
  // Ties come in the order of the samples, whatever the order within each.
  const Array<Row> order = row_order(rows);
  run_ends = ends_of_runs(rows, order);
  rows = rows.take_rows(order);
  for (Array<Row>* list : {&labels, &sources}) {
    const Array<Row> unsorted = *list;
    for (std::size_t k = 0; k < size(); ++k) (*list)[k] = unsorted[order[k]];
  }
  RandomStream random(context.seed(), "tied rows");
  Row begin = 0;
  for (const Row end : run_ends) {
    random.shuffle({&labels[begin], end - begin});
    begin = end;
  }
}

double Samples::pairs_across() const {
  double pairs = 0;
  for (const double n : sizes) pairs += n * (size() - n) / 2;
  return pairs;
}

// Fisher and Yates from the inside out, which need not shuffle the largest sample among itself.
void Samples::relabel(std::uint64_t seed, std::size_t replicate, std::span<Label> dealt) const {
  RandomStream random(seed, "relabelling", replicate);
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
