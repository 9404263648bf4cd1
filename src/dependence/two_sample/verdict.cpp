#include "dependence/two_sample/verdict.hpp"

#include <algorithm>
#include <cmath>

namespace causant::two_samples {
namespace {

// Stopping at this many exceedances leaves p with a standard error of a fifth of itself.
constexpr std::size_t kEnough = 25;

// p = (1 + those that reach the score) / (1 + most). With `enough` > 0 it stops once that many
// have, and p = enough / drawn (Besag and Clifford).
Verdict permuted(const Contrast& contrast, std::size_t most, std::size_t enough,
                 const Context& context) {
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
  return {
      choice_option("null", {"auto", "analytic", "permutation"},
                    "Where the p-value comes from. auto is the exact or analytic null where that "
                    "holds its level on the pooled rows, and permutes elsewhere."),
      {"permutations", OptionType::integer, "",
       "Uses exactly this many permutations. With null=permutation it is 999 unless set.", 1, 1e9}};
}

Judge::Judge(const Settings& settings) : name_(settings.text("null")) {
  if (!settings.has("permutations")) return;
  if (name_ == "analytic")
    fail(Status::invalid_argument, "option 'permutations' has no use with null=analytic");
  name_ = "permutation";
  permutations_ = settings.integer("permutations");
}

Verdict Judge::verdict(const Contrast& contrast, std::size_t rows, Result& result,
                       const Context& context) const {
  if (always_permutes()) return permuted(contrast, permutations_, 0, context);
  if (contrast.analytic_holds()) return contrast.analytic(context);
  if (name_ == "analytic") {
    result.warn(
        "the analytic null may miss its level on so few rows or such rare values; null=auto would "
        "permute");
    return contrast.analytic(context);
  }
  const std::size_t most = rows <= 500 ? 9999 : 999;
  if (contrast.tail_bound() * (most + 1) <= 1)
    return {Tail::from_p(contrast.tail_bound()), "bound"};
  return permuted(contrast, most, kEnough, context);
}

}  // namespace causant::two_samples
