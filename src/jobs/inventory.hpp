// What a table's columns hold, and which of them an analysis can use.
#pragma once

#include <set>

#include "base/settings.hpp"
#include "jobs/checks/checks.hpp"

namespace causant {

struct Inventory {
  Table usable;
  Table nodes;     // Those, and the constant columns.
  Result columns;  // One record for each: name, kind, distinct, missing, used, note.
  Findings findings;
};

// Leaves out empty and constant columns, and text that identifies rows unless `settings` asks for
// it by name or it is among those `named`.
Inventory take_inventory(const Table& table, const Settings& settings,
                         std::set<std::string> named = {});

}  // namespace causant
