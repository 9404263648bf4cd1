#include "causal/discovery/pc.hpp"

#include "causal/discovery/evidence_tables.hpp"
#include "causal/discovery/misfit.hpp"
#include "causal/discovery/tested_table.hpp"

namespace causant {
namespace {

Graph search(const SearchInput& input, Result& description, Result& settings_used) {
  const Settings& settings = input.settings;
  SearchLimits limits{settings.real("alpha")};
  if (settings.has("max_depth")) limits.max_depth = settings.integer("max_depth");
  const ColliderRule rule = settings.text("colliders") == "majority" ? ColliderRule::majority
                                                                     : ColliderRule::conservative;
  const TestedTable tests(input.table, settings, input.context);
  tests.require_level(limits.alpha);
  PcOutcome outcome = run_pc(input.table.names(), tests, limits, rule, input.context);

  Effort effort = outcome.skeleton.effort;
  effort += outcome.votes.effort;
  Caveats caveats = tests.caveats();
  if (effort.under_bounds == 0) caveats.bounds.clear();
  if (outcome.skeleton.unfinished_edges > 0) {
    caveats.bounds.insert(
        concat("the search stopped at depth ", limits.max_depth,
               " (option max_depth); larger conditioning sets might remove up to ",
               outcome.skeleton.unfinished_edges, " of the edges"));
  }
  for (const std::string& warning : caveats.warnings) description.warn(warning);
  warn_of_too_few_rows(outcome.skeleton, effort, description);

  description.set("test", settings.text("test"));
  description.set("kind", "cpdag");
  describe_edges(outcome.cpdag, outcome.skeleton, description);
  describe_removals(outcome.skeleton, input.relations, description);
  describe_doubts(outcome.cpdag, outcome.conflicts, outcome.votes.ambiguous, description);
  warn_of_missing_paths(outcome.skeleton, limits, description);
  warn_of_many_conflicts(outcome.cpdag, outcome.conflicts, description);
  description.set("depth", effort.depth);
  description.set("test_count", effort.tests);
  description.set("bounds", std::vector(caveats.bounds.begin(), caveats.bounds.end()));
  tests.describe_settings(settings_used);
  return std::move(outcome.cpdag);
}

// Directs the tested edges alone. An untested one may or may not be there, so the rules can use
// neither the edge nor its absence.
Graph oriented(const Skeleton& skeleton, const TripleVotes& votes, std::vector<Conflict>& conflicts,
               const Context& context) {
  Graph graph(skeleton.graph.names());
  std::vector<std::pair<Node, Node>> untested;
  for (Node y = 0; y < graph.size(); ++y) {
    for (const Node x : skeleton.graph.neighbours(y)) {
      if (x > y) break;
      if (skeleton.is_untested(x, y)) {
        untested.emplace_back(x, y);
      } else {
        graph.set_undirected(x, y);
      }
    }
  }
  std::set<Triple> undecided = votes.ambiguous;
  for (const auto& [x, y] : untested) {
    context.check_cancel();
    for (const Node middle : graph.neighbours(x)) {
      if (graph.adjacent(middle, y)) undecided.insert({x, middle, y});
    }
  }
  Orienter orienter(graph, undecided, context);
  orienter.add_colliders(votes.colliders);
  orienter.apply_meek_rules();
  conflicts = orienter.conflicts();
  for (const auto& [x, y] : untested) graph.set_undirected(x, y);
  return graph;
}

}  // namespace

PcOutcome run_pc(const std::vector<std::string>& names, const Independences& independences,
                 const SearchLimits& limits, ColliderRule rule, const Context& context) {
  Skeleton skeleton = find_skeleton(names, independences, limits, context);
  TripleVotes votes = vote_on_triples(skeleton, independences, limits, rule, context);
  std::vector<Conflict> conflicts;
  Graph cpdag = oriented(skeleton, votes, conflicts, context);
  return {std::move(cpdag), std::move(skeleton), std::move(votes), std::move(conflicts)};
}

SearchMethod pc_method() {
  OptionSpecs options = {
      {"test", OptionType::method, "auto", "The conditional test."},
      {"alpha", OptionType::real, "0.05", "A test with a larger p-value removes its edge.", 0, 1},
      {"max_depth", OptionType::integer, "", "The largest conditioning set; unbounded if unset.",
       0},
      choice_option("colliders", {"majority", "conservative"},
                    "Whether most of the separating sets, or all, must agree on a collider."),
  };
  return {{"pc", "Removes the edges that conditional tests explain away; assumes no hidden cause.",
           std::move(options)},
          search};
}

}  // namespace causant
