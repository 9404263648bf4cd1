#include "causal/scores/methods.hpp"

#include <algorithm>

#include "causal/scores/boss.hpp"
#include "causal/scores/gaussian_score.hpp"
#include "causal/scores/table_score.hpp"
#include "causal/scores/whole_rows.hpp"
#include "graph/order.hpp"
#include "numeric/grouping.hpp"

namespace causant {
namespace {

constexpr std::size_t kFewestRows = 4;
// The penalties are their authors'. Under bdeu, boss stops at more local optima.
constexpr ScoreDefaults kGesDefaults{1, "bdeu"};
constexpr ScoreDefaults kBossDefaults{2, "discrete"};

OptionSpecs shared_options(ScoreDefaults defaults) {
  return score_options(defaults) +
         OptionSpecs{{"max_parents", OptionType::integer, "",
                      "The most parents of a column; unbounded if unset.", 0}};
}

std::size_t most_parents(const SearchInput& input) {
  if (!input.settings.has("max_parents")) return SIZE_MAX;
  const std::size_t most = input.settings.integer("max_parents");
  std::vector<std::size_t> required(input.table.width());
  for (const auto& [from, to] : input.knowledge.required) {
    if (++required[to] <= most) continue;
    fail(Status::invalid_argument, "option 'max_parents' is ", most, ", but column ",
         in_quotes(input.table[to].name), " has more required parents");
  }
  return most;
}

void describe_limits(const Graph& dag, const ScoreProblem& problem, Result& description) {
  const auto* linear = dynamic_cast<const GaussianScore*>(&problem.score);
  std::size_t full = 0;
  std::size_t crowded = 0;
  for (Node node = 0; node < dag.size(); ++node) {
    const Nodes parents = parents_of(dag, node);
    full += parents.size() == problem.max_parents;
    if (!linear) continue;
    if (linear->is_exact(node, parents)) warn_of_exact_fit(dag, node, description);
    crowded += linear->is_crowded(node, parents);
  }
  std::vector<std::string> bounds;
  if (full > 0) {
    bounds.push_back(concat(full, " of the columns reached the limit of ", problem.max_parents,
                            " parents (option max_parents)"));
  }
  if (crowded > 0) {
    bounds.push_back(
        concat(crowded,
               " of the columns can take no more parents: a column and its "
               "parents may have half as many numbers and categories as there are rows"));
  }
  description.set("bounds", std::move(bounds));
}

// The scores join an identifier to columns that it has nothing to do with, or to none.
void warn_of_rare_labels(const Table& table, Result& description) {
  for (const ColumnPtr& column : table.columns()) {
    if (!column->is_categorical()) continue;
    const std::size_t labels = group_by_value(column->values).count;
    if (2 * labels <= table.rows()) continue;
    description.warn(concat("column ", in_quotes(column->name), " has ", labels, " labels in ",
                            table.rows(), " rows, too many to judge its edges; exclude it"));
  }
}

template <class Run>
Graph search_by_score(const SearchInput& input, ScoreDefaults defaults, Result& description,
                      Result& settings_used, const Run& run) {
  const Table table = whole_rows(input, kFewestRows, description);
  const std::vector<std::string> names = table.names();
  const auto score = table_score(table, input.settings, defaults, input.context, settings_used);
  const ScoreProblem problem{names, *score, input.knowledge, input.context, most_parents(input)};
  const Graph dag = run(problem);
  describe_limits(dag, problem, description);
  warn_of_rare_labels(table, description);
  return describe_class(dag, problem, description);
}

}  // namespace

SearchMethod ges_method() {
  const OptionSpecs own = {{"turning", OptionType::flag, "true",
                            "Whether to turn edges too, and repeat until nothing helps."}};
  return {{"ges", "Greedy search over equivalence classes, by a score; assumes no hidden cause.",
           shared_options(kGesDefaults) + own},
          [](const SearchInput& input, Result& description, Result& used) {
            return search_by_score(input, kGesDefaults, description, used, [&](auto& problem) {
              return run_ges(problem, input.settings.flag("turning"));
            });
          }};
}

SearchMethod boss_method() {
  const OptionSpecs own = {
      {"starts", OptionType::integer, "1", "How many orders to start from.", 1, 1e6}};
  return {{"boss", "Searches causal orders, by a score; copes with dense graphs and many columns.",
           shared_options(kBossDefaults) + own},
          [](const SearchInput& input, Result& description, Result& used) {
            return search_by_score(input, kBossDefaults, description, used, [&](auto& problem) {
              return run_boss(problem, input.settings.integer("starts"));
            });
          }};
}

}  // namespace causant
