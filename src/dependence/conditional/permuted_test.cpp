#include "dependence/conditional/permuted_test.hpp"

#include <array>

namespace causant {

Verdict PermutedTest::run(Columns x, Columns y, Columns z, const Context& context,
                          Result* details) const {
  return evaluate(x, y, z, true, context, details);
}

Verdict PermutedTest::value(Columns x, Columns y, Columns z, const Context& context,
                            Result* details) const {
  return evaluate(x, y, z, false, context, details);
}

Verdict PermutedTest::evaluate(Columns x, Columns y, Columns z, bool permutes,
                               const Context& context, Result* details) const {
  const Table given = table_.select(z);
  Result unread;
  Result& notes = details ? *details : unread;
  const Statistic of_pairings =
      statistic(table_.select(x), table_.select(y), given, context, notes);
  Verdict verdict{.statistic = of_pairings(std::array{Pairing()})[0], .rows = table_.rows()};
  if (!permutes) return verdict;
  const Shuffler shuffler(side_by_side(table_.select(y), given),
                          side_by_side(table_.select(x), given), {groups(given)}, context.seed());
  const auto [p, drawn] =
      permutation_tail(verdict.statistic, Draws::of(shuffler, of_pairings, 16, context),
                       PermutationCount::of(settings_), context);
  verdict.tail = Tail::from_p(p);
  notes.set("null", std::string("permutation"));
  notes.set("permutations", drawn);
  return verdict;
}

}  // namespace causant
