#include "dependence/null/choice.hpp"

#include <algorithm>

namespace causant {

OptionSpecs null_options() {
  const OptionSpecs null = {
      choice_option("null", {"auto", "analytic", "permutation", "chi_square"},
                    "Where the p-value comes from. auto is analytic where that holds its level "
                    "on these margins, and permutes elsewhere. chi_square is a conservative "
                    "null for the bias-corrected correlation of dcor or hsic.")};
  const OptionSpecs scheme = {
      {"groups", OptionType::texts, "",
       "Permutes only within groups: a label for each row or, where there is a table, the name of "
       "the column that holds them."},
      {"block", OptionType::integer, "",
       "Permutes whole blocks of this many consecutive rows, for rows that follow each other in "
       "time.",
       1}};
  return null + permutation_options() + scheme;
}

NullChoice::NullChoice(Settings settings, FamilyMaximum* family, bool shares_x)
    : settings_(std::move(settings)),
      name_(settings_.text("null")),
      family_(family),
      shares_x_(shares_x) {
  const auto implies_permutation = [&](std::string_view what) {
    if (name_ != "auto" && name_ != "permutation")
      fail(Status::invalid_argument, what, " has no use with null=", name_);
    name_ = "permutation";
  };
  for (const char* key : {"permutations", "stop_after", "groups", "block"}) {
    if (settings_.has(key)) implies_permutation(concat("option ", in_quotes(key)));
  }
  if (family) implies_permutation("correction=max");
  if (family && settings_.has("stop_after")) {
    fail(Status::invalid_argument,
         "correction=max needs every permutation, so it cannot take 'stop_after'");
  }
}

PermutationCount NullChoice::count(std::size_t rows) const {
  return PermutationCount::of(settings_, rows <= 500 && !family_ ? 9999 : 999);
}

double NullChoice::statistic(const Pair& pair) const {
  if (name_ != "chi_square") return pair.value();
  const std::optional<double> correlation = pair.corrected_correlation();
  if (!correlation) fail(Status::invalid_argument, "null=chi_square is only for dcor and hsic");
  return *correlation;
}

bool NullChoice::permutes(const Pair& pair, std::size_t rows) const {
  if (name_ != "auto") return name_ == "permutation";
  return !pair.analytic_holds() && pair.tail_bound() * (count(rows).most + 1) > 1;
}

Outcome NullChoice::permute(const Pair& pair, const Table& x, const Table& y, const Table& groups,
                            const Context& context) const {
  ShufflePlan plan{groups};
  if (settings_.has("block")) plan.block = settings_.integer("block");
  if (plan.block > x.rows() / 2) {
    fail(Status::bad_data, "option 'block' is ", plan.block,
         ", which leaves fewer than 2 blocks in ", x.rows(), " rows");
  }
  plan.is_set_by_x = family_ && shares_x_;
  // No one shuffle serves all pairs of a table. Unrelated ones make the maximum, if anything,
  // larger.
  if (family_ && !shares_x_)
    plan.purpose = concat(std::min(x[0].name, y[0].name), "\n", std::max(x[0].name, y[0].name));
  const Shuffler shuffler(x, y, plan, context.seed());
  Draws draws = Draws::of(
      shuffler, [&](std::span<const Pairing> pairings) { return pair.scores(pairings, context); },
      pair.batch_size(), context);
  draws.rounding = pair.score_rounding();
  const PermutationCount wanted = count(x.rows());
  Outcome outcome{statistic(pair), pair.effect(), {}, "permutation"};
  if (family_) {
    context.require_memory(32.0 * wanted.most * context.threads(), "correction=max",
                           "ask for fewer permutations");
    const std::vector<double> scores = draws.in_parallel(0, wanted.most, context);
    const auto reached = std::ranges::count_if(
        scores, [&](double score) { return reaches(score, pair.score(), draws.rounding); });
    outcome.standardised = family_->add(pair.score(), scores, draws.rounding);
    outcome.tail = Tail::from_p((reached + 1.0) / (wanted.most + 1));
    outcome.permutations = wanted.most;
    return outcome;
  }
  const auto [p, drawn] = permutation_tail(pair.score(), draws, wanted, context);
  outcome.tail = Tail::from_p(p);
  outcome.permutations = drawn;
  return outcome;
}

Outcome NullChoice::judge(const Pair& pair, const Table& x, const Table& y, const Context& context,
                          const Table& groups) const {
  if (permutes(pair, x.rows())) return permute(pair, x, y, groups, context);
  const auto outcome = [&](Tail tail, const char* null) {
    return Outcome{statistic(pair), pair.effect(), tail, null};
  };
  // Shen, Panda and Vogelstein: n R + 1 has a lighter upper tail than χ²(1).
  if (name_ == "chi_square")
    return outcome(chi_square_tail(x.rows() * statistic(pair) + 1, 1), "chi_square");
  if (name_ == "analytic" || pair.analytic_holds())
    return outcome(pair.analytic_tail(), "analytic");
  return outcome(Tail::from_p(pair.tail_bound()), "bound");
}

}  // namespace causant
