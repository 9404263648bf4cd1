#include "jobs/checks/relations.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "numeric/row_sample.hpp"

namespace causant {
namespace {

// A relation this close shows in far fewer rows.
constexpr std::size_t kRowsFitted = 2000;
constexpr double kMostRegressions = 50000;

// Complete targets share a regression, at about a tenth of its cost each.
double regressions_on_pairs(const Table& table) {
  double for_each_pair = 1;
  for (const ColumnPtr& column : table.columns()) for_each_pair += column->missing ? 1 : 0.1;
  return for_each_pair * table.width() * table.width() / 2;
}

Grouping group_equal_rows(const Table& table) {
  Grouping rows{Array<std::uint32_t>(table.rows(), 0), 1};
  for (const ColumnPtr& column : table.columns()) refine(rows, group_by_value(column->values));
  compact(rows);
  return rows;
}

// Copies of a few rows would let an overfitted relation pass.
Table without_copies(const Table& table, const Grouping& equal_rows) {
  Array<Row> one_of_each(equal_rows.count);
  for (Row row = 0; row < table.rows(); ++row) one_of_each[equal_rows.ids[row]] = row;
  return table.take_rows(one_of_each);
}

// Each target's fits, closest first, less any whose inputs include another's.
std::vector<Fits> minimal_fits(Fits fits, std::size_t width, const Context& context) {
  std::stable_sort(fits.begin(), fits.end(), [](const Fit& a, const Fit& b) {
    return std::pair(a.inputs.size(), a.unexplained) < std::pair(b.inputs.size(), b.unexplained);
  });
  std::vector<Fits> of_target(width);
  for (Fit& fit : fits) {
    context.check_cancel();
    Fits& kept = of_target[fit.target];
    const auto is_within = [&](const Fit& smaller) {
      return std::includes(fit.inputs.begin(), fit.inputs.end(), smaller.inputs.begin(),
                           smaller.inputs.end());
    };
    if (std::none_of(kept.begin(), kept.end(), is_within)) kept.push_back(std::move(fit));
  }
  return of_target;
}

// A smooth formula of several columns also pins down each of them, given the rest.
void add_relations(const Table& table, const Fit& fit, Relations& relations) {
  std::set<std::string> names = {table[fit.target].name};
  for (const std::size_t input : fit.inputs) names.insert(table[input].name);
  for (const std::string& name : names) {
    if (name != table[fit.target].name && (!fit.is_smooth || fit.inputs.size() < 2)) continue;
    Relation solved{name, names};
    solved.inputs.erase(name);
    relations.insert(std::move(solved));
  }
}

std::string quoted_list(const Table& table, Columns columns) {
  std::string text;
  for (std::size_t k = 0; k < columns.size(); ++k) {
    if (k > 0) text += k + 1 < columns.size() ? ", " : " and ";
    text += in_quotes(table[columns[k]].name);
  }
  return text;
}

// One relation can often be solved for several of its columns.
Finding finding_of(const Table& table, Fits solutions) {
  std::stable_sort(solutions.begin(), solutions.end(),
                   [](const Fit& a, const Fit& b) { return a.unexplained < b.unexplained; });
  const Fit& closest = solutions.front();
  std::vector<std::size_t> others;
  for (const Fit& fit : std::span(solutions).subspan(1)) others.push_back(fit.target);
  const std::string& name = table[closest.target].name;
  return {"derived_column", name,
          concat("column ", in_quotes(name), " is nearly determined by ",
                 quoted_list(table, closest.inputs), " (",
                 rounded_text(100 * (1 - closest.unexplained)), "% of its variation)",
                 others.empty() ? "" : concat(", and likewise ", quoted_list(table, others)),
                 "; tests given those columns can miss its edges")};
}

}  // namespace

RelationCheck check_relations(const Table& table, const Context& context) {
  const Table rows = sample_rows(table, kRowsFitted, {context.seed(), "rows of relations"});
  const bool with_pairs = regressions_on_pairs(rows) <= kMostRegressions;
  const Grouping equal_rows = group_equal_rows(rows);
  Fits fits = find_lookup_fits(rows, equal_rows, with_pairs, context);
  for (Fit& fit : find_smooth_fits(without_copies(rows, equal_rows), with_pairs, context))
    fits.push_back(std::move(fit));

  RelationCheck check;
  if (!with_pairs) {
    check.bounds.emplace_back(
        "with this many columns, the check for derived columns tried sums and functions of one "
        "column, but not curved functions of two");
  }
  std::map<std::set<std::size_t>, Fits> by_columns;
  for (const Fits& of_target : minimal_fits(std::move(fits), table.width(), context)) {
    if (of_target.empty()) continue;
    for (const Fit& fit : of_target) add_relations(table, fit, check.relations);
    const Fit& closest = of_target.front();
    std::set<std::size_t> columns(closest.inputs.begin(), closest.inputs.end());
    columns.insert(closest.target);
    by_columns[columns].push_back(closest);
  }
  for (const auto& [columns, solutions] : by_columns) {
    check.findings.push_back(finding_of(table, solutions));
  }
  return check;
}

}  // namespace causant
