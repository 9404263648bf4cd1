#include "dependence/two_sample/verdict.hpp"

#include <algorithm>
#include <cmath>

namespace causant::two_samples {
namespace {

// As permutation_tail, but a contrast takes a whole wave at once: it shares each tile of a Gram
// matrix among the wave, and spreads the tiles over the threads itself.
Verdict permuted(const Contrast& contrast, PermutationCount count, const Context& context) {
  const auto [most, enough] = count;
  constexpr std::size_t kFirstWave = 64;
  constexpr std::size_t kLargestWave = 1024;
  // A score that differs by rounding alone is a tie, and ties count.
  const double threshold = contrast.score() - 1e-9 * (std::abs(contrast.score()) + 1);
  std::size_t reached = 0;
  for (std::size_t drawn = 0; drawn < most;) {
    const std::size_t wave =
        enough ? std::clamp(2 * drawn, kFirstWave, kLargestWave) : kLargestWave;
    for (const double score : contrast.null_scores(drawn, std::min(wave, most - drawn), context)) {
      ++drawn;
      if (score >= threshold && ++reached == enough)
        return {Tail::from_p(static_cast<double>(reached) / drawn), "permutation", drawn};
    }
    if (!enough) context.report("permuting", static_cast<double>(drawn) / most);
  }
  return {Tail::from_p((reached + 1.0) / (most + 1)), "permutation", most};
}

}  // namespace

OptionSpecs verdict_options() {
  const OptionSpecs null = {
      choice_option("null", {"auto", "analytic", "permutation"},
                    "Where the p-value comes from. auto is the exact or analytic null where that "
                    "holds its level on the pooled rows, and permutes elsewhere.")};
  const OptionSpecs groups = {{"groups", OptionType::texts, "",
                               "Permutes only among rows that are equal in the column of this "
                               "name, which is not compared."}};
  return null + permutation_options() + groups;
}

Judge::Judge(const Settings& settings) : settings_(settings), name_(settings.text("null")) {
  for (const char* key : {"permutations", "stop_after", "groups"}) {
    if (!settings.has(key)) continue;
    if (name_ == "analytic")
      fail(Status::invalid_argument, "option ", in_quotes(key), " has no use with null=analytic");
    name_ = "permutation";
  }
}

PermutationCount Judge::count(std::size_t rows) const {
  if (!always_permutes()) return PermutationCount::of(settings_, rows <= 500 ? 9999 : 999);
  return PermutationCount::of(settings_);
}

Verdict Judge::verdict(const Contrast& contrast, std::size_t rows, Result& result,
                       const Context& context) const {
  if (always_permutes()) return permuted(contrast, count(rows), context);
  if (contrast.analytic_holds()) return contrast.analytic(context);
  if (name_ == "analytic") {
    result.warn(
        "the analytic null may miss its level on so few rows or such rare values; null=auto would "
        "permute");
    return contrast.analytic(context);
  }
  if (contrast.tail_bound() * (count(rows).most + 1) <= 1)
    return {Tail::from_p(contrast.tail_bound()), "bound"};
  return permuted(contrast, count(rows), context);
}

}  // namespace causant::two_samples
