#include "causal/discovery/kcl.hpp"

#include <cmath>
#include <map>

#include "base/parallel.hpp"
#include "base/records.hpp"
#include "causal/discovery/dependence_ratios.hpp"
#include "causal/discovery/tested_search.hpp"

namespace causant {
namespace {

// On x --> middle <-- y, where x and y may be adjacent.
struct Vote {
  Triple triple;
  double ratio;
  std::size_t rows;
  bool is_rigorous;  // The ratio passes the threshold.
  bool is_relative;  // It passes the triple's other two.
};

std::vector<Vote> collect_votes(const Graph& graph, const SearchInput& input, TestedSearch& tested,
                                Result& description) {
  // A triangle's three votes share their ratios.
  std::map<std::array<Node, 3>, std::vector<Triple>> triples_of;
  for (Node middle = 0; middle < graph.size(); ++middle) {
    for (const Node x : graph.neighbours(middle)) {
      input.context.check_cancel();
      for (const Node y : graph.neighbours(middle)) {
        if (y <= x) continue;
        std::array nodes = {x, middle, y};
        std::ranges::sort(nodes);
        triples_of[nodes].push_back({x, middle, y});
      }
    }
  }
  const std::vector groups(triples_of.begin(), triples_of.end());
  std::vector<DependenceRatios> ratios(groups.size());
  const auto measure = [&](std::size_t k) {
    ratios[k] =
        dependence_ratios(input.table.select(groups[k].first), input.settings, input.context);
  };
  parallel_for(input.context, groups.size(), measure, "voting on directions");

  std::vector<Vote> votes;
  for (std::size_t k = 0; k < groups.size(); ++k) {
    const auto& [nodes, triples] = groups[k];
    const auto& [given, rows, is_subset, notes] = ratios[k];
    for (const std::string& warning : notes.warnings()) description.warn(warning);
    if (is_subset) {
      tested.add_bound(concat("each vote uses ", rows, " rows drawn at random (option max_rows)"));
    }
    for (const Triple& triple : triples) {
      const std::size_t z = std::ranges::find(nodes, triple.middle) - nodes.begin();
      votes.push_back({triple, given[z], rows, given[z] > input.settings.real("threshold"),
                       given[z] > std::max(given[(z + 1) % 3], given[(z + 2) % 3])});
    }
  }
  std::ranges::sort(votes, [](const Vote& a, const Vote& b) { return a.triple < b.triple; });
  return votes;
}

// Each edge that is still open follows the majority of one kind of votes. A tie makes it "<->".
void count_votes(const std::vector<Vote>& votes, bool Vote::*is_cast, Graph& graph,
                 Orienter& orienter, std::set<Arrow>& decided) {
  std::map<Arrow, std::size_t> tally;
  for (const Vote& vote : votes) {
    if (!(vote.*is_cast)) continue;
    for (const Node end : {vote.triple.x, vote.triple.y}) {
      if (!decided.contains({end, vote.triple.middle})) ++tally[{end, vote.triple.middle}];
    }
  }
  std::set<Arrow> arrows;
  for (const auto& [arrow, count] : tally) {
    const Arrow opposite{arrow.to, arrow.from};
    const std::size_t against = tally.contains(opposite) ? tally.at(opposite) : 0;
    decided.insert({arrow, opposite});
    if (count > against) arrows.insert(arrow);
    if (count == against && orienter.is_open(arrow.from, arrow.to)) {
      graph.set_edge(arrow.from, Mark::arrow, Mark::arrow, arrow.to);
    }
  }
  orienter.add_arrows(arrows);
}

Result vote_fields(const std::vector<Vote>& votes, const std::vector<std::string>& names) {
  Result fields;
  set_field(fields, "x", votes, [&](auto& vote) { return names[vote.triple.x]; });
  set_field(fields, "middle", votes, [&](auto& vote) { return names[vote.triple.middle]; });
  set_field(fields, "y", votes, [&](auto& vote) { return names[vote.triple.y]; });
  set_field(fields, "ratio", votes, [](auto& vote) { return vote.ratio; });
  set_field(fields, "n", votes, [](auto& vote) -> std::int64_t { return vote.rows; });
  set_field(fields, "rigorous", votes, [](auto& vote) -> std::int64_t { return vote.is_rigorous; });
  set_field(fields, "relative", votes, [](auto& vote) -> std::int64_t { return vote.is_relative; });
  return fields;
}

Graph search_kcl(const SearchInput& input, Result& description, Result& settings_used) {
  TestedSearch tested(input, description, settings_used);
  Skeleton skeleton = find_skeleton(tested.task());
  TestedPart part(skeleton, {}, Mark::tail, input.context);
  const std::vector<Vote> votes = collect_votes(part.graph, input, tested, description);
  TripleVotes doubts;
  for (const Vote& vote : votes) {
    if (std::isnan(vote.ratio)) doubts.ambiguous.insert(vote.triple);
  }
  part.undecided.insert(doubts.ambiguous.begin(), doubts.ambiguous.end());

  Orienter orienter(part.graph, part.undecided, input.context);
  orienter.add_knowledge(input.knowledge);
  std::set<Arrow> decided;
  count_votes(votes, &Vote::is_rigorous, part.graph, orienter, decided);
  count_votes(votes, &Vote::is_relative, part.graph, orienter, decided);
  orienter.apply_meek_rules();
  part.restore_untested();
  orienter.add_knowledge(input.knowledge);
  Graph graph = tested.finish(
      {std::move(part.graph), std::move(skeleton), std::move(doubts), orienter.conflicts()},
      "pdag");
  description.set_records("votes", vote_fields(votes, graph.names()));
  return graph;
}

}  // namespace

SearchMethod kcl_method() {
  const OptionSpec threshold{"threshold", OptionType::real, "10",
                             "A triple casts a rigorous vote when conditioning on its middle "
                             "multiplies the dependence of its ends by more than this.",
                             1};
  return {{"kcl", "Kernel causal learning: pc's edges, directed by the votes of their triples.",
           skeleton_options() + OptionSpecs{threshold} + ratio_options()},
          search_kcl};
}

}  // namespace causant
