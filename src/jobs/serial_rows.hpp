// How an analysis allows for rows that follow each other in time, or come in groups.
#pragma once

#include "causal/discovery/search.hpp"
#include "causal/trust/blocks.hpp"
#include "graph/knowledge.hpp"

namespace causant {

class SerialRows {
 public:
  // With neither time nor group among the settings, it changes nothing.
  SerialRows(const Table& table, const Settings& settings, const Context& context);

  bool is_in_time() const { return time_.width() > 0; }
  bool is_grouped() const { return group_.width() > 0; }
  // In the order of time, without the columns of time and group.
  const Table& table() const { return table_; }

  // Each takes columns of table(), and returns what that part of the analysis is to be given.
  // The screen permutes blocks, and only within groups.
  Table for_screen(const Table& columns, Options& options, Result& result) const;
  // A search over time is told of both. To any other, the group is a node.
  Table for_search(const Table& columns, const SearchMethod& search, Options& options,
                   Result& result) const;
  // Forbids every cause of that node.
  void put_group_first(const Table& nodes, Knowledge& knowledge) const;
  // What is left to check for an order that the analysis does not allow for.
  Table for_order_check(const Table& columns) const;

 private:
  const Settings& settings_;
  std::optional<Timeline> timeline_;
  Table table_;
  Table time_;
  Table group_;
};

}  // namespace causant
