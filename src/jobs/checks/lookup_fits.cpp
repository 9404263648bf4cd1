// A row's target is predicted by another row with the same inputs, or with the next lower one, so
// nothing is overfitted.
#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "jobs/checks/relations.hpp"
#include "numeric/grouping.hpp"
#include "numeric/ranks.hpp"

namespace causant {
namespace {

// A fit counts only where guessing would have made this many errors.
constexpr double kLeastErrorsAvoided = 30;
// Noise of 1% in variance, added before a threshold, makes neighbours differ this often.
constexpr double kMostUnexplainedBySteps = 0.09;
constexpr double kLeastMatched = 0.2;  // Of the rows.

using Matches = std::vector<std::pair<Row, Row>>;

// Pairs of rows that agree in all the inputs, but not in everything: a copy proves nothing.
Matches matching_rows(const Table& inputs, Grouping groups, const Grouping& equal_rows) {
  compact(groups);
  constexpr Row kNone = UINT32_MAX;
  std::vector<Row> last(groups.count, kNone);
  Matches matches;
  for (const Row row : inputs.complete_rows()) {
    Row& earlier = last[groups.ids[row]];
    if (earlier != kNone && equal_rows.ids[earlier] != equal_rows.ids[row]) {
      matches.emplace_back(earlier, row);
    }
    earlier = row;
  }
  return matches;
}

// Pairs of rows that are next to each other in the input's order, and are not copies.
Matches neighbouring_rows(const Table& input, const Grouping& equal_rows) {
  const Array<Row> rows = input.complete_rows();
  const Array<Row> order = sort_column(take_rows(input[0], rows)->values).order;
  Matches matches;
  for (std::size_t k = 1; k < order.size(); ++k) {
    const Row a = rows[order[k - 1]];
    const Row b = rows[order[k]];
    if (equal_rows.ids[a] != equal_rows.ids[b]) matches.emplace_back(a, b);
  }
  return matches;
}

// How often the target differs within a match, as a share of how often it does between any two of
// those rows. Infinite if that is over `most`, or rests on too little.
double unexplained_share(const Column& target, const Grouping& groups, const Matches& matches,
                         double most) {
  double errors = 0;
  Grouping compared{{}, groups.count};
  for (const auto& [a, b] : matches) {
    if (!std::isfinite(target.values[a]) || !std::isfinite(target.values[b])) continue;
    errors += groups.ids[a] != groups.ids[b];
    if (errors > most * matches.size()) return HUGE_VAL;
    compared.ids.push_back(groups.ids[b]);
  }
  const double guessing_errors = compared.ids.size() * (1 - compared.match_probability());
  const bool is_close = guessing_errors >= kLeastErrorsAvoided && errors <= most * guessing_errors;
  return is_close ? errors / guessing_errors : HUGE_VAL;
}

}  // namespace

Fits find_lookup_fits(const Table& table, const Grouping& equal_rows, bool with_pairs,
                      const Context& context) {
  std::vector<Grouping> groups;
  for (const ColumnPtr& column : table.columns()) groups.push_back(group_by_value(column->values));
  std::vector<Fits> by_first(table.width());
  parallel_for(context, table.width(), [&](std::size_t first) {
    const auto try_targets = [&](const std::vector<std::size_t>& inputs, const Matches& matches,
                                 double most) {
      context.check_cancel();
      if (matches.size() < kLeastMatched * table.rows()) return;
      for (std::size_t target = 0; target < table.width(); ++target) {
        if (target == inputs.front() || target == inputs.back()) continue;
        const double share = unexplained_share(table[target], groups[target], matches, most);
        if (share <= most) by_first[first].push_back({target, inputs, share});
      }
    };
    if (is_many_valued(table[first], groups[first])) {
      try_targets({first}, neighbouring_rows(table.select({&first, 1}), equal_rows),
                  kMostUnexplainedBySteps);
    }
    for (std::size_t second = first; second < (with_pairs ? table.width() : first + 1); ++second) {
      const std::size_t values = std::max(groups[first].count, groups[second].count);
      if (values > (1 - kLeastMatched) * table.rows()) continue;
      std::vector<std::size_t> inputs = {first};
      if (second > first) inputs.push_back(second);
      Grouping joint = groups[first];
      refine(joint, groups[second]);
      try_targets(inputs, matching_rows(table.select(inputs), std::move(joint), equal_rows),
                  kMostUnexplained);
    }
  });
  Fits fits;
  for (const Fits& part : by_first) fits.insert(fits.end(), part.begin(), part.end());
  return fits;
}

}  // namespace causant
