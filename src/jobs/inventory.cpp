#include "jobs/inventory.hpp"

namespace causant {
namespace {

Flaw flaw_of(const std::string& name, std::size_t distinct, const Flaws& flaws) {
  if (distinct == 0) return {"empty_column", "has no values"};
  if (const auto found = flaws.find(name); found != flaws.end()) return found->second;
  return distinct == 1 ? Flaw{"constant_column", std::string(kConstantNote)} : Flaw();
}

}  // namespace

Inventory take_inventory(const Table& table, const Flaws& flaws) {
  Inventory inventory;
  std::vector<std::string> kinds, notes;
  std::vector<std::int64_t> distinct, missing, used;
  std::vector<ColumnPtr> usable, nodes;
  for (const ColumnPtr& column : table.columns()) {
    kinds.emplace_back(kind_name(column->kind));
    distinct.push_back(distinct_count(*column));
    missing.push_back(column->missing);
    const Flaw flaw = flaw_of(column->name, distinct.back(), flaws);
    used.push_back(!flaw.kind);
    notes.push_back(flaw.note);
    if (!flaw.kind) {
      usable.push_back(column);
      nodes.push_back(column);
    } else if (flaw.note == kConstantNote) {
      nodes.push_back(column);
      inventory.findings.push_back(
          {flaw.kind, column->name, constant_column_warning(column->name)});
    } else {
      inventory.findings.push_back(
          {flaw.kind, column->name, left_out_warning(column->name, flaw.note)});
    }
  }
  inventory.usable = Table(std::move(usable));
  inventory.nodes = Table(std::move(nodes));
  inventory.columns.set("name", table.names());
  inventory.columns.set("kind", std::move(kinds));
  inventory.columns.set("distinct", std::move(distinct));
  inventory.columns.set("missing", std::move(missing));
  inventory.columns.set("used", std::move(used));
  inventory.columns.set("note", std::move(notes));
  return inventory;
}

}  // namespace causant
