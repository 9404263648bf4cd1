#include "causal/discovery/tested_search.hpp"

#include "causal/discovery/evidence_tables.hpp"
#include "causal/discovery/misfit.hpp"
#include "causal/discovery/piloted_table.hpp"

namespace causant {
namespace {

SearchLimits limits_of(const Settings& settings) {
  SearchLimits limits{settings.real("alpha")};
  if (settings.has("max_depth")) limits.max_depth = settings.integer("max_depth");
  const std::string rule = settings.has("colliders") ? settings.text("colliders") : "";
  if (rule == "conservative") limits.colliders = ColliderRule::conservative;
  if (rule == "single") limits.colliders = ColliderRule::single;
  return limits;
}

std::vector<Removal> removals_of(const Skeleton& skeleton) {
  std::vector<Removal> rows;
  rows.reserve(skeleton.pairs.size());
  for (Node x = 0; x < skeleton.graph.size(); ++x) {
    for (Node y = x + 1; y < skeleton.graph.size(); ++y) {
      if (!skeleton.graph.adjacent(x, y)) rows.push_back({x, y, &skeleton.evidence(x, y)});
    }
  }
  return rows;
}

}  // namespace

OptionSpecs test_options() {
  return {
      {"test", OptionType::method, "auto", "The conditional test."},
      {"alpha", OptionType::real, "0.05", "A test with a larger p-value removes its edge.", 0, 1}};
}

OptionSpec max_depth_option() {
  return {"max_depth", OptionType::integer, "", "The largest conditioning set; unbounded if unset.",
          0};
}

OptionSpecs skeleton_options() {
  return test_options() +
         OptionSpecs{max_depth_option(),
                     {"pilot", OptionType::flag, "true",
                      "From 16,000 rows, whether kci, rcot and gcm try subsets of the rows first, "
                      "and stop at a p-value below alpha / 1000."}};
}

OptionSpec colliders_option(std::string fallback) {
  OptionSpec option = choice_option("colliders", {"majority", "conservative", "single"},
                                    "Which separating sets decide on a collider: most of them, all "
                                    "of them, or the one that removed the edge.");
  option.fallback = std::move(fallback);
  return option;
}

TestedSearch::TestedSearch(const SearchInput& input, Result& description, Result& settings_used)
    : input_(input),
      description_(description),
      settings_used_(settings_used),
      tests_(std::make_unique<PilotedTable>(input.table, input.settings, input.context)),
      task_{input.table.names(), *tests_, limits_of(input.settings), input.knowledge,
            input.context} {
  tests_->whole().require_level(task_.limits.alpha);
  description.set("test", input.settings.text("test"));
}

TestedSearch::~TestedSearch() = default;

void TestedSearch::describe_tests(const Effort& effort, std::size_t untested_edges) {
  const Caveats& caveats = tests_->whole().caveats();
  if (effort.under_bounds > 0) bounds_.insert(caveats.bounds.begin(), caveats.bounds.end());
  if (std::string bound = tests_->bound(); !bound.empty()) add_bound(std::move(bound));
  for (const std::string& warning : caveats.warnings) description_.warn(warning);
  warn_of_too_few_rows(effort, untested_edges, description_);
  const Table& table = input_.table;
  description_.set("dropped_rows",
                   table.has_missing() ? table.rows() - table.complete_rows().size() : 0);
  description_.set("depth", effort.depth);
  description_.set("test_count", effort.tests);
  description_.set("bounds", std::vector(bounds_.begin(), bounds_.end()));
  tests_->whole().describe_settings(settings_used_);
}

Graph TestedSearch::finish(SearchOutcome outcome, const char* kind) {
  const Skeleton& skeleton = outcome.skeleton;
  if (const std::size_t unfinished = skeleton.unfinished_edges()) {
    add_bound(concat("the search stopped at depth ", task_.limits.max_depth,
                     " (option max_depth); larger conditioning sets might remove up to ",
                     unfinished, " of the edges"));
  }
  describe_tests(skeleton.effort,
                 std::ranges::count_if(skeleton.pairs, &PairEvidence::is_untested));
  description_.set("kind", kind);
  describe_edges(
      outcome.graph, [&](Node a, Node b) -> auto& { return skeleton.evidence(a, b); },
      description_);
  describe_removals(task_.names, removals_of(skeleton), input_.relations, description_);
  describe_doubts(outcome.graph, outcome.conflicts, outcome.votes.ambiguous, description_);
  warn_of_unsupported_edges(outcome.graph, skeleton, description_);
  warn_of_missing_paths(skeleton, task_.limits, description_);
  // It blames hidden causes, which a PAG allows for.
  if (std::string_view(kind) != "pag") {
    warn_of_many_conflicts(outcome.graph, outcome.conflicts, description_);
  }
  return std::move(outcome.graph);
}

}  // namespace causant
