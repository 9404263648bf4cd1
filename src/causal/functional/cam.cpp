// Causal additive models (Bühlmann, Peters and Ernest 2014).
#include <cmath>

#include "base/parallel.hpp"
#include "causal/functional/additive_score.hpp"
#include "causal/functional/edge_tests.hpp"
#include "causal/functional/methods.hpp"
#include "causal/functional/noise_models.hpp"
#include "causal/scores/boss.hpp"
#include "causal/scores/whole_rows.hpp"
#include "dependence/conditional/kernel/column_basis.hpp"
#include "dependence/conditional/kernel/residual_method.hpp"
#include "graph/order.hpp"
#include "graph/paths.hpp"

namespace causant {
namespace {

constexpr std::size_t kFewestCamRows = 20;

// Adds the edge that raises the score most and closes no cycle, until none raises it.
Graph add_best_edges(const ScoreProblem& problem) {
  Graph dag(problem.names);
  for (const auto& [from, to] : problem.knowledge.required) dag.set_directed(from, to);
  // Minus the gain, the parent and the child of each edge that would help.
  std::set<std::tuple<double, Node, Node>> queue;
  const auto enqueue = [&](Node child) {
    std::erase_if(queue, [&](auto& entry) { return std::get<2>(entry) == child; });
    Nodes candidates;
    for (Node node = 0; node < dag.size(); ++node) {
      if (node == child || dag.adjacent(node, child)) continue;
      if (!problem.knowledge.is_forbidden(node, child)) candidates.push_back(node);
    }
    const std::vector<double> gains =
        problem.score.gains(child, parents_of(dag, child), candidates);
    for (std::size_t k = 0; k < gains.size(); ++k) {
      if (gains[k] > kLeastGain) queue.emplace(-gains[k], candidates[k], child);
    }
  };
  for (Node child = 0; child < dag.size(); ++child) enqueue(child);
  while (!queue.empty()) {
    problem.context.check_cancel();
    const auto [loss, parent, child] = queue.extract(queue.begin()).value();
    if (has_directed_path(dag, child, parent)) continue;
    dag.set_directed(parent, child);
    enqueue(child);
  }
  return dag;
}

Graph search_cam(const SearchInput& input, Result& description, Result& settings_used) {
  const Settings& settings = input.settings;
  const Context& context = input.context;
  const Table table = whole_rows(input, kFewestCamRows, description);
  require_numeric_effects(table, input.knowledge, "cam");
  const double alpha = settings.real("alpha");
  std::optional<TestedTable> tests;
  if (settings.has("test")) {
    tests.emplace(table, settings, context).require_level(alpha);
    describe_edge_tests(*tests, settings, description, settings_used);
  } else if (const Options inner = settings.inner("test"); !inner.values.empty()) {
    fail(Status::invalid_argument, "option 'test.", inner.values.begin()->first,
         "' needs the option 'test'");
  }

  for (const ColumnPtr& column : table.columns()) {
    if (is_pooled(*column, kMostContrasts)) {
      description.warn(pooling_warning(*column, kMostContrasts));
    }
  }
  const std::vector<std::string> names = table.names();
  const AdditiveScore score(table, settings.integer("features"), context);
  const ScoreProblem problem{names, score, input.knowledge, context};
  Graph full = add_best_edges(problem);
  if (settings.flag("reorder")) full = improve_order(problem, topological_order(full, "cam"));

  TestedDag pruned{std::vector<std::map<Node, Tail>>(names.size())};
  parallel_for(context, names.size(), [&](Node child) {
    const auto test = [&](Node parent, const Nodes& others) {
      return tests ? dependence_tail(*tests, parent, child, others, context)
                   : score.significance(child, parent, others);
    };
    pruned.families[child] =
        pruned_parents(child, parents_of(full, child), alpha, input.knowledge, test);
  });
  Graph dag = pruned.describe(names, topological_order(full, "cam"), description);
  for (Node child = 0; child < dag.size(); ++child) {
    if (score.is_exact(child, parents_of(dag, child))) warn_of_exact_fit(dag, child, description);
  }
  return dag;
}

}  // namespace

SearchMethod cam_method() {
  OptionSpecs options = {
      {"alpha", OptionType::real, "0.001", "A test with a larger p-value removes its edge.", 0, 1},
      {"test", OptionType::method, "",
       "A conditional test to prune the edges. Unless set, the regression's own F test."},
      {"features", OptionType::integer, "10", "The functions of each numeric column.", 2, 64},
      {"reorder", OptionType::flag, "true",
       "Whether to improve the greedy order by the moves of boss."},
  };
  return {
      {"cam", "Causal additive models: each column is a sum of curves of its causes, plus noise.",
       std::move(options)},
      search_cam};
}

}  // namespace causant
