#include "jobs/inventory.hpp"

#include <algorithm>

#include "numeric/grouping.hpp"

namespace causant {
namespace {

constexpr std::size_t kFewestIdentifiers = 20;

struct Flaw {
  const char* kind = nullptr;
  std::string note;
};

// Among labels that are nearly all numbers, the first that is not.
const std::string* stray_text(const Column& column) {
  const auto is_text = [](const std::string& label) { return !parse_real(label); };
  const std::size_t texts = std::count_if(column.labels.begin(), column.labels.end(), is_text);
  if (texts == 0 || texts * kFewestIdentifiers > column.labels.size()) return nullptr;
  return &*std::find_if(column.labels.begin(), column.labels.end(), is_text);
}

Flaw flaw_of(const Column& column, std::size_t distinct, const std::set<std::string>& named) {
  if (distinct == 0) return {"empty_column", "has no values"};
  if (distinct == 1) return {"constant_column", "is constant"};
  if (!column.is_categorical() || named.contains(column.name)) return {};
  const std::size_t present = column.values.size() - column.missing;
  if (distinct < std::min(kFewestIdentifiers, column.values.size()) || 2 * distinct <= present) {
    return {};
  }
  if (const std::string* text = stray_text(column)) {
    return {"identifier", concat("holds numbers and the text ", in_quotes(*text),
                                 ", which the option na can declare missing")};
  }
  return {"identifier", concat("has ", distinct, " labels in ", present,
                               " rows, like an identifier (declare it categorical to keep it)")};
}

}  // namespace

Inventory take_inventory(const Table& table, const Settings& settings,
                         std::set<std::string> named) {
  for (const char* option : {"categorical", "columns"}) {
    for (const std::string& name : settings.texts(option)) named.insert(name);
  }
  Inventory inventory;
  std::vector<std::string> kinds, notes;
  std::vector<std::int64_t> distinct, missing, used;
  std::vector<ColumnPtr> usable, nodes;
  for (const ColumnPtr& column : table.columns()) {
    kinds.emplace_back(kind_name(column->kind));
    distinct.push_back(group_by_value(column->values).count - (column->missing > 0));
    missing.push_back(column->missing);
    const Flaw flaw = flaw_of(*column, distinct.back(), named);
    used.push_back(!flaw.kind);
    notes.push_back(flaw.note);
    if (!flaw.kind) {
      usable.push_back(column);
      nodes.push_back(column);
    } else if (distinct.back() == 1) {
      nodes.push_back(column);
      inventory.findings.push_back(
          {flaw.kind, column->name, constant_column_warning(column->name)});
    } else {
      inventory.findings.push_back(
          {flaw.kind, column->name,
           concat("column ", in_quotes(column->name), " is left out: it ", flaw.note)});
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
