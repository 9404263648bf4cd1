// What is known of a table beyond its cells: where it came from, and what its user has said of it.
#pragma once

#include <set>

#include "base/options.hpp"
#include "base/table.hpp"

namespace causant {

struct Source {
  // The columns of its file or table, before `columns` and `exclude` left any out.
  std::vector<std::string> names;
  // Those that the reader turned from dates into numbers.
  std::set<std::string> dates;
  // Those that an option has named, and that are therefore wanted whatever they hold.
  std::set<std::string> named;

  // `names`, and then the table's other columns.
  std::vector<std::string> names_with(const Table& table) const;
  // The same source, once these options have been given too.
  Source naming(const Options& options) const;
};

}  // namespace causant
