// Regression with subsequent independence test (Peters, Mooij, Janzing and Schölkopf 2014).
#include <cmath>
#include <numeric>

#include "base/parallel.hpp"
#include "causal/functional/edge_tests.hpp"
#include "causal/functional/methods.hpp"
#include "causal/functional/noise_models.hpp"
#include "causal/functional/precedence.hpp"
#include "causal/scores/family_score.hpp"
#include "causal/scores/whole_rows.hpp"
#include "dependence/conditional/column_residuals.hpp"
#include "graph/order.hpp"

namespace causant {
namespace {

constexpr std::size_t kFewestResitRows = 20;

class Resit {
 public:
  Resit(const SearchInput& input, const Table& table)
      : input_(input),
        table_(table),
        regressions_(table, input.context.memory_budget() / 4),
        tests_(table, input.settings, input.context) {}

  const TestedTable& tests() const { return tests_; }

  // Takes as the last the column whose noise depends least on the others, and repeats.
  Nodes order() const {
    Nodes remaining(table_.width());
    std::iota(remaining.begin(), remaining.end(), 0);
    Nodes order(remaining.size());
    while (!remaining.empty()) {
      const Context& context = input_.context;
      context.report("ordering columns", 1 - std::pow(1.0 * remaining.size() / order.size(), 2));
      const Nodes candidates = free_to_come(OrderEnd::last, remaining, input_.knowledge);
      std::vector<double> objections(candidates.size());
      if (candidates.size() > 1) {
        parallel_for(context, candidates.size(),
                     [&](std::size_t k) { objections[k] = objection(candidates[k], remaining); });
      }
      const Node last = candidates[std::ranges::min_element(objections) - objections.begin()];
      order[remaining.size() - 1] = last;
      std::erase(remaining, last);
    }
    return order;
  }

  // Adds the predecessor that matters most beside those chosen while one matters, then prunes.
  std::map<Node, Tail> parents(Node child, Nodes candidates, double alpha) const {
    const auto test = [&](Node parent, const Nodes& others) {
      return dependence_tail(tests_, parent, child, others, input_.context);
    };
    std::ranges::sort(candidates);
    Nodes chosen;
    std::erase_if(candidates, [&](Node node) {
      if (input_.knowledge.is_required(node, child)) chosen.push_back(node);
      return input_.knowledge.is_required(node, child) ||
             input_.knowledge.is_forbidden(node, child);
    });
    while (!candidates.empty()) {
      std::vector<Tail> tails;
      for (const Node node : candidates) tails.push_back(test(node, chosen));
      const auto best = std::ranges::min_element(tails, {}, &Tail::log_p);
      if (best->p > alpha) break;
      chosen = with_node(chosen, candidates[best - tails.begin()]);
      candidates.erase(candidates.begin() + (best - tails.begin()));
    }
    return pruned_parents(child, std::move(chosen), alpha, input_.knowledge, test);
  }

  bool is_exact(Node child, const Nodes& parents) const {
    return !parents.empty() && !table_[child].constant && !table_[child].is_categorical() &&
           regressions_.residuals(child, varying(parents), input_.context)->values.columns() == 0;
  }

 private:
  Nodes varying(Nodes nodes) const {
    std::erase_if(nodes, [&](Node node) { return table_[node].constant; });
    return nodes;
  }

  // Fisher's sum of -log p over the tests of the column's noise against each of the others. The
  // noise is what its allowed causes leave.
  double objection(Node effect, const Nodes& remaining) const {
    if (table_[effect].constant) return 0;
    if (table_[effect].is_categorical()) return HUGE_VAL;
    const Nodes others = varying(without_node(remaining, effect));
    Nodes causes = others;
    std::erase_if(causes, [&](Node node) { return input_.knowledge.is_forbidden(node, effect); });
    const auto left = regressions_.residuals(effect, causes, input_.context);
    if (left->values.columns() == 0) return 0;
    const std::span<const double> values = left->values.column(0);
    const Table noise({numeric_column("noise", {values.begin(), values.end()})});
    const TestedTable tests(side_by_side(table_.select(others), noise), input_.settings,
                            input_.context);
    double total = 0;
    for (std::size_t k = 0; k < others.size(); ++k) {
      total -= dependence_tail(tests, k, others.size(), {}, input_.context).log_p;
    }
    return std::min(total, 1e300);
  }

  const SearchInput& input_;
  const Table& table_;
  ColumnRegressions regressions_;
  TestedTable tests_;
};

Graph search_resit(const SearchInput& input, Result& description, Result& settings_used) {
  const Table table = whole_rows(input, kFewestResitRows, description);
  require_numeric_effects(table, input.knowledge, "resit");
  const double alpha = input.settings.real("alpha");
  const Resit resit(input, table);
  resit.tests().require_level(alpha);
  describe_edge_tests(resit.tests(), input.settings, description, settings_used);
  std::vector<std::string> bounds = description.get<Grid<std::string>>("bounds").cells;
  bounds.push_back(ColumnRegressions::bound("resit"));
  description.set("bounds", std::move(bounds));

  const Nodes order = resit.order();
  TestedDag tested{std::vector<std::map<Node, Tail>>(order.size())};
  const auto choose = [&](std::size_t place) {
    tested.families[order[place]] =
        resit.parents(order[place], {order.begin(), order.begin() + place}, alpha);
  };
  parallel_for(input.context, order.size(), choose, "choosing parents");
  Graph dag = tested.describe(table.names(), order, description);
  for (Node child = 0; child < dag.size(); ++child) {
    if (resit.is_exact(child, parents_of(dag, child))) warn_of_exact_fit(dag, child, description);
  }
  return dag;
}

}  // namespace

SearchMethod resit_method() {
  OptionSpecs options = {
      {"test", OptionType::method, "kci",
       "The conditional test of the noise against each column, and of each edge."},
      {"alpha", OptionType::real, "0.01", "A test with a larger p-value removes its edge.", 0, 1},
  };
  return {{"resit", "Additive noise: orders the columns by how independent their residuals are.",
           std::move(options)},
          search_resit};
}

}  // namespace causant
