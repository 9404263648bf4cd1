#include "causal/discovery/undirected.hpp"

#include <numeric>

#include "causal/discovery/blanket.hpp"
#include "graph/paths.hpp"

namespace causant {
namespace {

void refuse_directions(const SearchInput& input) {
  const Constraints& knowledge = input.knowledge;
  if (!knowledge.tiers.empty()) {
    fail(Status::invalid_argument,
         "undirected draws no arrows, so it takes no tiers as background knowledge");
  }
  for (const auto& [from, to] : knowledge.forbidden) {
    if (!knowledge.may_be_adjacent(from, to) || knowledge.is_required(to, from)) continue;
    fail(Status::invalid_argument, "undirected draws no arrows, but the background knowledge has ",
         input.table[from].name, " --> ", input.table[to].name,
         " forbidden one way only; forbid both ways to leave the edge out");
  }
}

void test_given_all(Skeleton& skeleton, const SearchTask& task) {
  Nodes all(task.names.size());
  std::iota(all.begin(), all.end(), 0);
  for (const Node y : all) {
    std::vector<Question> questions;
    for (const Node x : skeleton.graph.neighbours(y)) {
      if (x > y) break;
      std::erase_if(questions.emplace_back(Question{x, y, all}).given,
                    [&](Node node) { return node == x || node == y; });
    }
    const std::vector<Verdict> verdicts =
        ask(questions, task.independences, task.context, concat("testing column ", y).c_str(),
            skeleton.effort);
    for (std::size_t k = 0; k < questions.size(); ++k) {
      PairEvidence& evidence = skeleton.evidence(questions[k].x, y);
      evidence.verdict = verdicts[k];
      evidence.is_separated = task.limits.separates(verdicts[k]);
      evidence.is_given_all = all.size() > 2;
    }
  }
}

// An edge stays if each end is in the other's blanket. The larger p-value is its evidence.
void test_given_blankets(Skeleton& skeleton, const SearchTask& task) {
  for (Node target = 0; target < task.names.size(); ++target) {
    Nodes required = skeleton.graph.neighbours(target);
    std::erase_if(required, [&](Node near) { return !skeleton.evidence(target, near).is_known; });
    const Blanket blanket = find_blanket(target, required, task, skeleton.effort);
    for (const Node near : skeleton.graph.neighbours(target)) {
      const PairEvidence& found = blanket.evidence[near];
      PairEvidence& kept = skeleton.evidence(target, near);
      const auto doubt = [](const PairEvidence& pair) {
        return std::tuple(pair.is_separated, !pair.verdict.lacks_rows(), pair.verdict.tail.log_p);
      };
      if (doubt(found) <= doubt(kept)) continue;
      kept.verdict = found.verdict;
      kept.is_separated = kept.is_known ? task.limits.separates(found.verdict) : found.is_separated;
      if (found.is_separated) kept.given = blanket.members;
    }
  }
}

// With few rows, a test given many columns finds nothing. These show whether the graph fell apart
// for that reason.
void test_unconnected_pairs(Skeleton& skeleton, const SearchTask& task) {
  const Nodes component = connected_components(skeleton.graph);
  std::vector<Question> questions;
  for (Node y = 0; y < component.size(); ++y) {
    for (Node x = 0; x < y; ++x) {
      if (component[x] == component[y] || skeleton.evidence(x, y).is_known) continue;
      questions.push_back({x, y, {}});
    }
  }
  const std::vector<Verdict> verdicts = ask(questions, task.independences, task.context,
                                            "testing unconnected pairs", skeleton.effort);
  for (std::size_t k = 0; k < questions.size(); ++k) {
    const auto& [x, y, given] = questions[k];
    skeleton.marginal_log_p(x, y) = skeleton.marginal_log_p(y, x) = verdicts[k].tail.log_p;
  }
}

Graph search_undirected(const SearchInput& input, Result& description, Result& settings_used) {
  refuse_directions(input);
  TestedSearch tested(input, description, settings_used);
  Skeleton skeleton(tested.task());
  const bool is_given_all = input.settings.text("conditioning") == "all";
  (is_given_all ? test_given_all : test_given_blankets)(skeleton, tested.task());
  skeleton.drop_separated();
  test_unconnected_pairs(skeleton, tested.task());
  Graph graph = skeleton.graph;
  return tested.finish({std::move(graph), std::move(skeleton)}, "undirected");
}

}  // namespace

SearchMethod undirected_method() {
  const OptionSpec conditioning =
      choice_option("conditioning", {"all", "blankets"},
                    "Whether a pair is tested given all the other columns, or given each end's "
                    "Markov blanket, which needs fewer rows.");
  return {{"undirected", "Joins the columns that are dependent given all the others.",
           test_options() + OptionSpecs{conditioning}},
          search_undirected};
}

}  // namespace causant
