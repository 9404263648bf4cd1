#include "causal/discovery/fci.hpp"

#include <map>

#include "causal/discovery/far_separation.hpp"

namespace causant {
namespace {

// Empty if one of the `checks` removed an edge, so that the marks must be found afresh.
std::optional<PagOutcome> oriented(Skeleton& skeleton, const SearchTask& task,
                                   bool allows_selection, EdgeChecks* checks) {
  TripleVotes votes = vote_on_triples(skeleton, task, true);
  TestedPart part(skeleton, votes.ambiguous, Mark::circle, task.context);
  std::map<Triple, std::optional<bool>> judged;
  bool is_stale = false;
  const auto judge = [&](const Nodes& path) -> std::optional<bool> {
    const auto [x, y] = std::minmax(path.front(), path.back());
    if (is_stale || skeleton.graph.adjacent(x, y)) return std::nullopt;
    is_stale = checks && !checks->check_path(path);
    if (is_stale) return std::nullopt;
    const auto [vote, is_new] = judged.try_emplace({x, path.end()[-2], y});
    if (is_new) vote->second = vote_on_node(vote->first, skeleton, task);
    return vote->second;
  };
  PagOrienter orienter(part.graph, part.undecided, task.context);
  orienter.add_knowledge(task.knowledge);
  orienter.add_colliders(votes.colliders);
  orienter.apply_rules(judge, allows_selection);
  if (is_stale) return std::nullopt;
  part.restore_untested();
  orienter.add_knowledge(task.knowledge);
  return PagOutcome{
      {std::move(part.graph), std::move(skeleton), std::move(votes), orienter.conflicts()},
      orienter.rule_counts()};
}

template <PagOutcome (*kRun)(const SearchTask&, bool)>
Graph search_fci(const SearchInput& input, Result& description, Result& settings_used) {
  TestedSearch tested(input, description, settings_used);
  PagOutcome outcome = kRun(tested.task(), input.settings.flag("selection_bias"));
  const auto& counts = outcome.rule_counts;
  description.set("rule_counts", std::vector<std::int64_t>(counts.begin(), counts.end()));
  return tested.finish(std::move(outcome), "pag");
}

OptionSpecs pag_options(std::string colliders) {
  return skeleton_options() +
         OptionSpecs{colliders_option(std::move(colliders)),
                     {"selection_bias", OptionType::flag, "true",
                      "Whether rows may have been selected by their values; if not, the rules that "
                      "draw --- and --o are left out."}};
}

}  // namespace

PagOutcome run_fci(const SearchTask& task, bool allows_selection) {
  Skeleton skeleton = find_skeleton(task);
  separate_by_possible_d_sep(skeleton, task);
  return oriented(skeleton, task, allows_selection, nullptr).value();
}

PagOutcome run_rfci(const SearchTask& task, bool allows_selection) {
  Skeleton skeleton = find_skeleton(task);
  EdgeChecks checks(skeleton, task);
  while (true) {
    checks.check_triples();
    if (auto outcome = oriented(skeleton, task, allows_selection, &checks)) {
      return std::move(*outcome);
    }
  }
}

SearchMethod fci_method() {
  return {{"fci", "As pc, but allows hidden causes and selected rows; gives a PAG.",
           pag_options("majority")},
          search_fci<run_fci>};
}

SearchMethod rfci_method() {
  return {{"rfci", "As fci, with far fewer tests on dense graphs; may keep a few more edges.",
           pag_options("single")},
          search_fci<run_rfci>};
}

}  // namespace causant
