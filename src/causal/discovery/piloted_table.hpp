// Most of a search's tests meet a dependence so plain that a few of the rows show it. So a costly
// test on a long table is first run on subsets, and stops there if it rejects at a thousandth of
// alpha. That adds at most alpha / 500 to its level, and only all the rows can remove an edge.
#pragma once

#include <atomic>
#include <deque>

#include "causal/discovery/tested_table.hpp"

namespace causant {

class PilotedTable final : public Independences {
 public:
  // Without the flag `pilot` in the settings, it is the whole table's test and no more.
  PilotedTable(const Table& table, const Settings& search_settings, const Context& context);

  Verdict test(Node x, Node y, Columns given, const Context& context) const override;
  bool shares_work_by_set() const override { return whole_.shares_work_by_set(); }

  const TestedTable& whole() const { return whole_; }
  // A sentence on the tests that stopped early; empty if none did.
  std::string bound() const;

 private:
  TestedTable whole_;
  double level_;
  std::vector<std::string> sizes_;
  std::deque<TestedTable> pilots_;
  mutable std::atomic<std::size_t> stopped_early_ = 0;
};

}  // namespace causant
