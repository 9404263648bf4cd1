// A table's rows in the order of time, cut into runs that no lag may cross.
#pragma once

#include "base/context.hpp"
#include "base/result.hpp"
#include "base/settings.hpp"
#include "base/table.hpp"

namespace causant {

// time and group, each the name of a column, and gaps.
OptionSpecs timeline_options();

// Rows `begin` up to `end`: one group, one step apart.
struct Run {
  std::size_t begin;
  std::size_t end;
  std::size_t size() const { return end - begin; }
};

class Timeline {
 public:
  // Without `time`, each group keeps the order of its rows. Refuses a time that comes twice in a
  // group, and a missing time or group unless the call drops such rows. Other cells may be missing.
  Timeline(const Table& table, const Settings& settings, const Context& context);

  // Whether the option time, group or gaps is set.
  static bool is_asked_for(const Settings& settings);

  // Without the columns of time and group, and sorted by them.
  const Table& table() const { return table_; }
  // They cover the rows, in order.
  const std::vector<Run>& runs() const { return runs_; }
  // Where the rows and columns of table() were in the table that was given.
  std::span<const Row> source_rows() const { return source_rows_; }
  Columns source_columns() const { return source_columns_; }
  // Each holds one run, or more if it has gaps.
  const std::vector<Run>& groups() const { return groups_; }
  std::size_t group_count() const { return groups_.size(); }

  // The rows that have `lags` earlier rows in their run.
  Array<Row> rows_with_past(std::size_t lags) const;

  // Of gaps, uneven steps and rows left out.
  void warn(Result& result) const;

 private:
  Table table_;
  std::vector<Run> groups_;
  std::vector<Run> runs_;
  Array<Row> source_rows_;
  std::vector<std::size_t> source_columns_;
  std::vector<std::string> warnings_;
};

}  // namespace causant
