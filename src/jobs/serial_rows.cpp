#include "jobs/serial_rows.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "dependence/within_groups.hpp"

namespace causant {
namespace {

// A group must have so many blocks for their order to be worth shuffling.
constexpr std::size_t kFewestBlocksInGroup = 3;

Table column_named_by(const Table& table, const Settings& settings, std::string_view key) {
  return settings.has(key) ? Table({table.columns()[table.position(settings.text(key), key)]})
                           : Table();
}

}  // namespace

SerialRows::SerialRows(const Table& table, const Settings& settings, const Context& context)
    : settings_(settings), table_(table) {
  if (settings.has("block") && !settings.has("time")) {
    fail(Status::invalid_argument, "option 'block' needs the option 'time'");
  }
  if (!Timeline::is_asked_for(settings)) return;
  const Timeline& timeline = timeline_.emplace(table, settings, context);
  table_ = timeline.table();
  time_ = column_named_by(table, settings, "time").take_rows(timeline.source_rows());
  group_ = column_named_by(table, settings, "group").take_rows(timeline.source_rows());
  if (is_grouped() && !group_[0].is_categorical()) {
    group_ = Table({numeric_column(group_[0].name, group_[0].values, Kind::categorical)});
  }
}

Table SerialRows::for_screen(const Table& columns, Options& options, Result& result) const {
  if (timeline_) timeline_->warn(result);
  if (timeline_ && (options.values.contains("block") || options.values.contains("groups"))) {
    fail(Status::invalid_argument,
         "with time or group, write block and group in place of measure.block and measure.groups");
  }
  if (is_in_time()) {
    std::size_t block = block_length(*timeline_, settings_);
    const std::size_t longest =
        std::max<std::size_t>(1, table_.rows() / timeline_->group_count() / kFewestBlocksInGroup);
    if (block > longest && !settings_.has("block")) {
      result.warn(
          concat("the groups allow blocks of only ", longest, " rows, where ", block,
                 " would carry their autocorrelation; the dependences' p-values may be too small"));
      block = longest;
    }
    options.values["block"] = static_cast<std::int64_t>(block);
  }
  if (is_grouped()) options.values["groups"] = std::vector{group_[0].name};
  return side_by_side(columns, group_);
}

Table SerialRows::for_search(const Table& columns, const SearchMethod& search, Options& options,
                             Result& result) const {
  if (!search.is_temporal) {
    if (is_in_time())
      result.warn(concat(search.name,
                         " takes the rows as independent, so it keeps too many edges; pcmci_plus "
                         "allows for their order"));
    return side_by_side(columns, group_);
  }
  for (const OptionSpec& spec : timeline_options()) {
    if (settings_.has(spec.key)) options.values[spec.key] = settings_.at(spec.key);
  }
  return side_by_side(side_by_side(columns, time_), group_);
}

Table SerialRows::for_order_check(const Table& columns) const {
  // Centring m rows leaves neighbours a correlation of -1/m, which the check would report.
  constexpr std::size_t kFewestInGroup = 10;
  if (is_in_time()) return {};
  if (!is_grouped()) return columns;
  if (columns.rows() < kFewestInGroup * timeline_->group_count()) return {};
  std::vector<ColumnPtr> numbers = columns.columns();
  std::erase_if(numbers, [](const ColumnPtr& column) { return column->is_categorical(); });
  return centred_within(group_, Table(std::move(numbers)));
}

void SerialRows::put_group_first(const Table& nodes, Knowledge& knowledge) const {
  if (!is_grouped()) return;
  for (const std::string& name : nodes.names()) {
    if (name != group_[0].name) knowledge.forbidden.emplace(name, group_[0].name);
  }
}

}  // namespace causant
