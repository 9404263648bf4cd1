#include "causal/scores/ges.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/parallel.hpp"
#include "base/records.hpp"
#include "base/text.hpp"
#include "causal/scores/ges_steps.hpp"
#include "graph/described.hpp"
#include "graph/order.hpp"
#include "graph/orientation.hpp"

namespace causant {
namespace {

// Knowledge can direct a class so that the DAG which a step's gain assumed is not in it, so each
// step is checked on the DAG that it led to. This also ensures that the search ends.
bool is_better(const ScoreProblem& problem, const Graph& dag, const Graph& old) {
  double gain = 0;
  for (Node node = 0; node < dag.size(); ++node) {
    const auto is_same = [&](Node near) { return dag.mark(node, near) == old.mark(node, near); };
    if (dag.neighbours(node) == old.neighbours(node) &&
        std::ranges::all_of(dag.neighbours(node), is_same)) {
      continue;
    }
    const Nodes parents = parents_of(dag, node);
    if (parents.size() > problem.max_parents) return false;
    gain += problem.score.of(node, parents) - problem.score.of(node, parents_of(old, node));
  }
  return gain > kLeastGain / 2;
}

// The nodes at which an edge changed, and their neighbours.
Nodes disturbed_nodes(const Graph& pdag, const Graph& old) {
  std::set<Node> nodes;
  for (Node node = 0; node < pdag.size(); ++node) {
    const Nodes& near = pdag.neighbours(node);
    const auto is_same = [&](Node other) {
      return pdag.mark(node, other) == old.mark(node, other) &&
             pdag.mark(other, node) == old.mark(other, node);
    };
    if (near == old.neighbours(node) && std::ranges::all_of(near, is_same)) continue;
    nodes.insert(node);
    nodes.insert(near.begin(), near.end());
  }
  return {nodes.begin(), nodes.end()};
}

// A DAG after the best valid step.
std::optional<Graph> best_successor(const ScoreProblem& problem, GesPhase phase, const Graph& pdag,
                                    const Graph& dag,
                                    const std::vector<std::vector<GesStep>>& steps) {
  std::vector<std::size_t> tried(steps.size());
  while (true) {
    problem.context.check_cancel();
    const GesStep* best = nullptr;
    for (Node y = 0; y < steps.size(); ++y) {
      if (tried[y] == steps[y].size()) continue;
      const GesStep& step = steps[y][tried[y]];
      if (!best || step.gain > best->gain + kLeastGain) best = &step;
    }
    if (!best) return std::nullopt;
    ++tried[best->y];
    std::optional<Graph> next = take_step(phase, pdag, *best);
    if (next && is_better(problem, *next, dag)) return next;
  }
}

// Takes the best step of one phase from the DAG's class until none helps. False if it took none.
bool run_ges_phase(const ScoreProblem& problem, GesPhase phase, Graph& dag) {
  Graph pdag = class_of(dag, problem);
  std::vector<std::vector<GesStep>> steps(dag.size());
  Nodes stale(dag.size());
  std::iota(stale.begin(), stale.end(), 0);
  for (bool has_moved = false;; has_moved = true) {
    parallel_for(problem.context, stale.size(), [&](std::size_t k) {
      steps[stale[k]] = improving_steps(problem, phase, pdag, stale[k]);
    });
    std::optional<Graph> next = best_successor(problem, phase, pdag, dag, steps);
    if (!next) return has_moved;
    dag = std::move(*next);
    Graph next_class = class_of(dag, problem);
    stale = disturbed_nodes(next_class, pdag);
    pdag = std::move(next_class);
    // How many steps remain is unknown; the nodes with none left are the best sign.
    const double settled = std::ranges::count_if(steps, [](auto& own) { return own.empty(); });
    problem.context.report("searching equivalence classes", settled / steps.size());
  }
}

}  // namespace

Graph run_ges_from(const ScoreProblem& problem, Graph dag) {
  constexpr std::array kPhases{GesPhase::remove, GesPhase::turn, GesPhase::insert};
  // A phase that moved has nothing left to do until another does.
  for (std::size_t k = 0, idle = 0; idle < kPhases.size(); ++k) {
    idle = run_ges_phase(problem, kPhases[k % kPhases.size()], dag) ? 1 : idle + 1;
  }
  return dag;
}

Graph run_ges(const ScoreProblem& problem, bool turns) {
  Graph dag(problem.names);
  for (const auto& [from, to] : problem.knowledge.required) dag.set_directed(from, to);
  run_ges_phase(problem, GesPhase::insert, dag);
  if (turns) return run_ges_from(problem, std::move(dag));
  run_ges_phase(problem, GesPhase::remove, dag);
  return dag;
}

Graph class_of(const Graph& dag, const ScoreProblem& problem) {
  Graph pdag = cpdag_of(dag, problem.context);
  if (problem.knowledge.empty()) return pdag;
  for (Node child = 0; child < dag.size(); ++child) {
    for (const Node parent : parents_of(dag, child)) {
      if (problem.knowledge.is_forbidden(child, parent)) pdag.set_directed(parent, child);
    }
  }
  const std::set<Triple> ambiguous;
  Orienter(pdag, ambiguous, problem.context).apply_meek_rules();
  return pdag;
}

Graph describe_class(const Graph& dag, const ScoreProblem& problem, Result& description) {
  Graph pdag = class_of(dag, problem);
  // The member that the names choose, so that the gains do not depend on the route to the class.
  const Graph member = dag_extension(pdag).value_or(dag);
  std::vector<double> scores(dag.size());
  for (Node node = 0; node < dag.size(); ++node) {
    scores[node] = problem.score.of(node, parents_of(member, node));
  }
  Result fields = edge_fields(pdag);
  set_field(fields, "gain", pdag.edges(), [&](Edge edge) {
    if (member.directed(edge.to, edge.from)) std::swap(edge.from, edge.to);
    const Nodes others = without_node(parents_of(member, edge.to), edge.from);
    return scores[edge.to] - problem.score.of(edge.to, others);
  });
  std::size_t cramped = 0;
  for (Node node = 0; node < dag.size(); ++node) cramped += !tries_every_step(pdag, node);
  if (cramped > 0) {
    description.warn(concat(cramped,
                            " columns are so densely joined that the search tried only some of the "
                            "changes at them; a hidden common cause can do this"));
  }
  description.set("kind", pdag == cpdag_of(dag, problem.context) ? "cpdag" : "pdag");
  description.set("score", std::accumulate(scores.begin(), scores.end(), 0.0));
  description.set_records("edges", std::move(fields));
  return pdag;
}

}  // namespace causant
