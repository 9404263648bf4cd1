#include "dependence/null/choice.hpp"

#include "dependence/null/permutation.hpp"

namespace causant {
namespace {

constexpr std::size_t kDefaultPermutations = 999;
// Stopping at this many exceedances leaves p with a standard error of a fifth of itself.
constexpr std::size_t kEnough = 25;

std::size_t most_automatic_permutations(std::size_t rows) { return rows <= 500 ? 9999 : 999; }

}  // namespace

OptionSpecs null_options() {
  return {
      choice_option("null", {"auto", "analytic", "permutation", "chi_square"},
                    "Where the p-value comes from. auto is analytic where that holds its level "
                    "on these margins, and permutes elsewhere. chi_square is a conservative "
                    "null for the bias-corrected correlation of dcor or hsic."),
      {"permutations", OptionType::integer, "",
       "Uses exactly this many permutations. With null=permutation it is 999 unless set.", 1, 1e9}};
}

NullChoice::NullChoice(const Settings& settings)
    : name_(settings.text("null")), permutations_(kDefaultPermutations) {
  if (!settings.has("permutations")) return;
  if (name_ != "auto" && name_ != "permutation") {
    fail(Status::invalid_argument, "option 'permutations' has no use with null=", name_);
  }
  name_ = "permutation";
  permutations_ = settings.integer("permutations");
}

double NullChoice::statistic(const Pair& pair) const {
  if (name_ != "chi_square") return pair.value();
  const std::optional<double> correlation = pair.corrected_correlation();
  if (!correlation) fail(Status::invalid_argument, "null=chi_square is only for dcor and hsic");
  return *correlation;
}

bool NullChoice::permutes(const Pair& pair, std::size_t rows) const {
  if (name_ != "auto") return name_ == "permutation";
  return !pair.analytic_holds() && pair.tail_bound() * (most_automatic_permutations(rows) + 1) > 1;
}

Outcome NullChoice::judge(const Pair& pair, const Table& x, const Table& y,
                          const Context& context) const {
  const auto outcome = [&](Tail tail, const char* null, std::size_t drawn = 0) {
    return Outcome{statistic(pair), pair.effect(), tail, null, drawn};
  };
  if (permutes(pair, x.rows())) {
    const bool is_automatic = name_ == "auto";
    const auto [p, drawn] = permutation_tail(
        pair, x, y, is_automatic ? most_automatic_permutations(x.rows()) : permutations_,
        is_automatic ? kEnough : 0, context);
    return outcome(Tail::from_p(p), "permutation", drawn);
  }
  // Shen, Panda and Vogelstein: n R + 1 has a lighter upper tail than χ²(1).
  if (name_ == "chi_square")
    return outcome(chi_square_tail(x.rows() * statistic(pair) + 1, 1), "chi_square");
  if (name_ == "analytic" || pair.analytic_holds())
    return outcome(pair.analytic_tail(), "analytic");
  return outcome(Tail::from_p(pair.tail_bound()), "bound");
}

}  // namespace causant
