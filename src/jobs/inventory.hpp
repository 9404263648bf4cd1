// What a table's columns hold, and which of them an analysis can use.
#pragma once

#include "jobs/checks/checks.hpp"
#include "jobs/identifiers.hpp"

namespace causant {

inline constexpr std::string_view kConstantNote = "is constant";

struct Inventory {
  Table usable;
  Table nodes;     // Those, and the constant columns.
  Result columns;  // One record for each: name, kind, distinct, missing, used, note.
  Findings findings;
};

// Leaves out empty and constant columns, and those with `flaws`.
Inventory take_inventory(const Table& table, const Flaws& flaws);

}  // namespace causant
