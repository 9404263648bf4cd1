#include "causal/discovery/piloted_table.hpp"

#include "numeric/row_sample.hpp"

namespace causant {

PilotedTable::PilotedTable(const Table& table, const Settings& search_settings,
                           const Context& context)
    : whole_(table, search_settings, context), level_(search_settings.real("alpha") / 1000) {
  constexpr std::size_t kFewestRows = 2000;
  // The others are cheap, take a subset of their own, or cannot give so small a p-value.
  const std::string& test = search_settings.text("test");
  const bool is_costly = test == "kci" || test == "rcot" || test == "gcm";
  if (!is_costly || !search_settings.has("pilot") || !search_settings.flag("pilot")) return;
  for (const std::size_t rows : {table.rows() / 50, table.rows() / 8}) {
    if (rows < kFewestRows) continue;
    pilots_.emplace_back(sample_rows(table, rows, {context.seed(), "rows of pilot tests"}),
                         search_settings, context, context.memory_budget() / 8);
    sizes_.push_back(to_text(rows));
  }
}

Verdict PilotedTable::test(Node x, Node y, Columns given, const Context& context) const {
  // The p-values given nothing are compared with each other, so they need the same rows.
  if (given.empty()) return whole_.test(x, y, given, context);
  for (const TestedTable& pilot : pilots_) {
    const Verdict verdict = pilot.test(x, y, given, context);
    if (verdict.lacks_rows() || verdict.is_rough || verdict.tail.p >= level_) continue;
    ++stopped_early_;
    return verdict;
  }
  return whole_.test(x, y, given, context);
}

std::string PilotedTable::bound() const {
  if (stopped_early_ == 0) return {};
  return concat(stopped_early_.load(), " tests stopped at ", join(sizes_, " or "),
                " rows drawn at random, with a p-value already below ", rounded_text(level_),
                " (option pilot)");
}

}  // namespace causant
