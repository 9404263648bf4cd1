#include "causal/discovery/pc.hpp"

namespace causant {
namespace {

// That is 8,192 sets for each of 105 pairs.
constexpr std::size_t kMostSgsColumns = 15;

template <bool kTriesEverySet>
Graph search_pc(const SearchInput& input, Result& description, Result& settings_used) {
  if (kTriesEverySet && input.table.width() > kMostSgsColumns) {
    fail(Status::invalid_argument, "sgs tries every conditioning set, so it takes at most ",
         kMostSgsColumns, " columns, but the data has ", input.table.width(), "; use pc");
  }
  TestedSearch tested(input, description, settings_used);
  tested.task().limits.tries_every_set = kTriesEverySet;
  return tested.finish(run_pc(tested.task()), input.knowledge.empty() ? "cpdag" : "pdag");
}

}  // namespace

SearchOutcome run_pc(const SearchTask& task) {
  Skeleton skeleton = find_skeleton(task);
  TripleVotes votes = vote_on_triples(skeleton, task);
  TestedPart part(skeleton, votes.ambiguous, Mark::tail, task.context);
  Orienter orienter(part.graph, part.undecided, task.context);
  orienter.add_knowledge(task.knowledge);
  orienter.add_colliders(votes.colliders);
  orienter.apply_meek_rules();
  part.restore_untested();
  orienter.add_knowledge(task.knowledge);
  return {std::move(part.graph), std::move(skeleton), std::move(votes), orienter.conflicts()};
}

SearchMethod pc_method() {
  return {{"pc", "Removes the edges that conditional tests explain away; assumes no hidden cause.",
           skeleton_options() + OptionSpecs{colliders_option("majority")}},
          search_pc<false>};
}

SearchMethod sgs_method() {
  return {{"sgs",
           concat("IC or SGS: as pc, but tries every conditioning set; for at most ",
                  kMostSgsColumns, " columns."),
           skeleton_options() + OptionSpecs{colliders_option("majority")}},
          search_pc<true>};
}

}  // namespace causant
