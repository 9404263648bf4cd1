// PC on the conditional tests of a sketch.
#include "causal/discovery/pc.hpp"

#include "causal/discovery/evidence_tables.hpp"
#include "causal/discovery/misfit.hpp"
#include "jobs/sketch/calls.hpp"
#include "jobs/sketch/conditional.hpp"
#include "jobs/sketch/searches.hpp"

namespace causant::sketches {
namespace {

class SketchedIndependences final : public Independences {
 public:
  SketchedIndependences(const SearchOfSketch& input, const SketchTest& row)
      : columns_(input.columns), test_(row.bind(input.blocks, input.context)) {}

  Verdict test(Node x, Node y, Columns given, const Context& context) const override {
    std::vector<std::size_t> z;
    for (const Node node : given) z.push_back(columns_[node]);
    return test_->run({&columns_[x], 1}, {&columns_[y], 1}, z, context, nullptr);
  }
  bool shares_work_by_set() const override { return test_->shares_work_by_set(); }

 private:
  const std::vector<std::size_t>& columns_;
  std::unique_ptr<ConditionalTest> test_;
};

const SketchTest& test_of(const SearchOfSketch& input) {
  std::string name = input.settings.text("test");
  if (name == "auto") name = input.blocks.has(input.columns, Role::basis) ? "rcot" : "fisher_z";
  const SketchTest& row = sketch_method(sketch_tests(), name, "conditional test");
  const Settings checked(input.settings.inner("test"), row.options, name + " from a sketch");
  input.blocks.require(input.columns, row.role, row.name);
  return row;
}

SearchLimits limits_of(const Settings& settings) {
  const std::string& rule = settings.text("colliders");
  return {settings.real("alpha"),
          settings.has("max_depth") ? static_cast<std::size_t>(settings.integer("max_depth"))
                                    : SIZE_MAX,
          rule == "majority" ? ColliderRule::majority
          : rule == "single" ? ColliderRule::single
                             : ColliderRule::conservative};
}

void describe_evidence(const SearchOfSketch& input, const SearchLimits& limits, const Graph& graph,
                       const Skeleton& skeleton, Result& description) {
  std::vector<Removal> removals;
  for (Node x = 0; x < graph.size(); ++x) {
    for (Node y = x + 1; y < graph.size(); ++y) {
      if (!skeleton.graph.adjacent(x, y)) removals.push_back({x, y, &skeleton.evidence(x, y)});
    }
  }
  std::vector<std::string> bounds;
  if (const std::size_t unfinished = skeleton.unfinished_edges()) {
    bounds.push_back(concat("the search stopped at depth ", limits.max_depth,
                            " (option max_depth), with ", unfinished,
                            " edges that larger conditioning sets might remove"));
  }
  description.set("depth", skeleton.effort.depth);
  description.set("test_count", skeleton.effort.tests);
  description.set("bounds", std::move(bounds));
  description.set("kind", "cpdag");
  describe_edges(
      graph, [&](Node a, Node b) -> auto& { return skeleton.evidence(a, b); }, description);
  describe_removals(input.names, removals, input.relations, description);
  warn_of_too_few_rows(skeleton.effort,
                       std::ranges::count_if(skeleton.pairs, &PairEvidence::is_untested),
                       description);
  warn_of_unsupported_edges(graph, skeleton, description);
  warn_of_missing_paths(skeleton, limits, description);
}

Graph search_pc(const SearchOfSketch& input, Result& description, Result& settings_used) {
  const SketchTest& row = test_of(input);
  const SketchedIndependences tests(input, row);
  const SearchLimits limits = limits_of(input.settings);
  auto found = run_pc({input.names, tests, limits, input.knowledge, input.context});
  description.set("test", row.name);
  describe_evidence(input, limits, found.graph, found.skeleton, description);
  describe_doubts(found.graph, found.conflicts, found.votes.ambiguous, description);
  warn_of_many_conflicts(found.graph, found.conflicts, description);
  description.set("approximation", row.approximation);
  settings_used.set("test", row.name);
  return std::move(found.graph);
}

}  // namespace

SketchSearch sketched_pc() {
  OptionSpecs options = pc_method().options;
  std::ranges::find(options, "test", &OptionSpec::key)->meaning =
      "rcot or fisher_z; auto is the first if the plan has its features.";
  return {{"pc", "Removes the edges that the sketch's conditional tests explain away.",
           std::move(options)},
          search_pc};
}

}  // namespace causant::sketches
