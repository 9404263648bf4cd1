// Each row's target is predicted by the last row with the same inputs, so nothing is overfitted.
#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "jobs/checks/relations.hpp"
#include "numeric/grouping.hpp"

namespace causant {
namespace {

// A fit counts only where guessing would have made this many errors.
constexpr double kLeastErrorsAvoided = 30;
constexpr double kLeastMatched = 0.2;  // Of the rows.

// Pairs of rows that agree in all the inputs, but not in everything: a copy proves nothing.
std::vector<std::pair<Row, Row>> matching_rows(const Table& inputs, Grouping groups,
                                               const Grouping& equal_rows) {
  compact(groups);
  constexpr Row kNone = UINT32_MAX;
  std::vector<Row> last(groups.count, kNone);
  std::vector<std::pair<Row, Row>> matches;
  for (const Row row : inputs.complete_rows()) {
    Row& earlier = last[groups.ids[row]];
    if (earlier != kNone && equal_rows.ids[earlier] != equal_rows.ids[row]) {
      matches.emplace_back(earlier, row);
    }
    earlier = row;
  }
  return matches;
}

// The errors within the matches, as a share of those between rows of different matches. Infinite
// if that is too large, or rests on too little.
double unexplained_share(const Column& target, std::span<const std::pair<Row, Row>> matches) {
  const Array<double>& values = target.values;
  double errors = 0;
  double guessing_errors = 0;
  double previous = NAN;
  for (const auto& [a, b] : matches) {
    if (!std::isfinite(values[a]) || !std::isfinite(values[b])) continue;
    errors += values[a] != values[b];
    if (errors > kMostUnexplained * matches.size()) return HUGE_VAL;
    guessing_errors += values[b] != previous;
    previous = values[b];
  }
  return guessing_errors < kLeastErrorsAvoided ? HUGE_VAL : errors / guessing_errors;
}

}  // namespace

Fits find_lookup_fits(const Table& table, const Grouping& equal_rows, bool with_pairs,
                      const Context& context) {
  std::vector<Grouping> groups;
  for (const ColumnPtr& column : table.columns()) groups.push_back(group_by_value(column->values));
  std::vector<Fits> by_first(table.width());
  parallel_for(context, table.width(), [&](std::size_t first) {
    for (std::size_t second = first; second < (with_pairs ? table.width() : first + 1); ++second) {
      context.check_cancel();
      std::vector<std::size_t> inputs = {first};
      if (second > first) inputs.push_back(second);
      const std::size_t values = std::max(groups[first].count, groups[second].count);
      if (values > (1 - kLeastMatched) * table.rows()) continue;
      Grouping joint = groups[first];
      refine(joint, groups[second]);
      const auto matches = matching_rows(table.select(inputs), std::move(joint), equal_rows);
      if (matches.size() < kLeastMatched * table.rows()) continue;
      for (std::size_t target = 0; target < table.width(); ++target) {
        if (target == first || target == second) continue;
        const double share = unexplained_share(table[target], matches);
        if (share <= kMostUnexplained) by_first[first].push_back({target, inputs, share});
      }
    }
  });
  Fits fits;
  for (const Fits& part : by_first) fits.insert(fits.end(), part.begin(), part.end());
  return fits;
}

}  // namespace causant
