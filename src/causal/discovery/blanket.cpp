#include "causal/discovery/blanket.hpp"

#include <cmath>
#include <map>

#include "causal/discovery/evidence_tables.hpp"

namespace causant {
namespace {

// Permutation tests tie at their least p-value.
bool is_stronger(const Verdict& a, const Verdict& b) {
  return std::pair(a.tail.log_p, -std::abs(a.statistic)) <
         std::pair(b.tail.log_p, -std::abs(b.statistic));
}

class BlanketSearch {
 public:
  BlanketSearch(Node target, const Nodes& required, const SearchTask& task, Effort& effort)
      : target_(target), required_(required), task_(task), effort_(effort), members_(required) {}

  Blanket run() {
    // Tests that contradict each other can send it round in a circle. Then the larger set stands.
    std::set<Nodes> grown;
    do {
      while (grow()) continue;
    } while (grown.insert(members_).second && shrink());
    Blanket blanket{members_, std::vector<PairEvidence>(task_.names.size())};
    for (const bool is_member : {false, true}) {
      for (const auto& [node, verdict] : verdicts_on(is_member)) {
        blanket.evidence[node] = {.verdict = verdict,
                                  .is_separated = !is_member && !verdict.lacks_rows()};
      }
    }
    return blanket;
  }

 private:
  using Verdicts = std::map<Node, Verdict>;

  // On the members, or on the other nodes.
  const Verdicts& verdicts_on(bool is_member) {
    const auto [known, is_new] = verdicts_.try_emplace({members_, is_member});
    if (!is_new) return known->second;
    std::vector<Question> questions;
    for (Node node = 0; node < task_.names.size(); ++node) {
      if (node == target_ || std::ranges::binary_search(members_, node) != is_member) continue;
      std::erase(questions.emplace_back(Question{node, target_, members_}).given, node);
    }
    const std::vector<Verdict> verdicts =
        ask(questions, task_.independences, task_.context, "finding a blanket", effort_);
    for (std::size_t k = 0; k < questions.size(); ++k) known->second[questions[k].x] = verdicts[k];
    return known->second;
  }

  bool grow() {
    const Verdicts::value_type* best = nullptr;
    for (const auto& entry : verdicts_on(false)) {
      if (entry.second.lacks_rows() || task_.limits.separates(entry.second)) continue;
      if (!best || is_stronger(entry.second, best->second)) best = &entry;
    }
    if (best) members_.insert(std::ranges::lower_bound(members_, best->first), best->first);
    return best != nullptr;
  }

  // Returns whether any member was dropped.
  bool shrink() {
    for (bool has_dropped = false;; has_dropped = true) {
      const Verdicts::value_type* worst = nullptr;
      for (const auto& entry : verdicts_on(true)) {
        if (!task_.limits.separates(entry.second)) continue;
        if (std::ranges::binary_search(required_, entry.first)) continue;
        if (!worst || is_stronger(worst->second, entry.second)) worst = &entry;
      }
      if (!worst) return has_dropped;
      std::erase(members_, worst->first);
    }
  }

  Node target_;
  const Nodes& required_;
  const SearchTask& task_;
  Effort& effort_;
  Nodes members_;
  std::map<std::pair<Nodes, bool>, Verdicts> verdicts_;
};

Graph search_blanket(const SearchInput& input, Result& description, Result& settings_used) {
  if (!input.knowledge.empty()) {
    fail(Status::invalid_argument,
         "blanket takes no background knowledge (options knowledge, required, forbidden and "
         "tiers), since its members need not be causes or effects of the target");
  }
  if (!input.settings.has("target")) {
    fail(Status::invalid_argument, "blanket needs the option 'target', the name of a column");
  }
  const Node target = input.table.position(input.settings.text("target"), "option 'target'");
  TestedSearch tested(input, description, settings_used);
  Effort effort;
  Blanket blanket = find_blanket(target, {}, tested.task(), effort);

  Graph graph(input.table.names());
  std::vector<std::string> members;
  std::vector<Removal> removals;
  std::size_t untested = 0;
  for (Node node = 0; node < graph.size(); ++node) {
    PairEvidence& evidence = blanket.evidence[node];
    if (evidence.is_separated) {
      evidence.given = blanket.members;
      removals.push_back({target, node, &evidence});
    } else if (node != target) {
      graph.set_undirected(target, node);
      members.push_back(graph.names()[node]);
      untested += evidence.is_untested();
    }
  }
  tested.describe_tests(effort, untested);
  description.set("kind", "undirected");
  description.set("target", graph.names()[target]);
  description.set("blanket", std::move(members));
  describe_edges(
      graph, [&](Node a, Node b) -> auto& { return blanket.evidence[a == target ? b : a]; },
      description);
  describe_removals(graph.names(), removals, input.relations, description);
  describe_doubts(graph, {}, {}, description);
  return graph;
}

}  // namespace

Blanket find_blanket(Node target, const Nodes& required, const SearchTask& task, Effort& effort) {
  return BlanketSearch(target, required, task, effort).run();
}

SearchMethod blanket_method() {
  const OptionSpec target{"target", OptionType::text, "",
                          "The column whose blanket is wanted. It must be set."};
  return {{"blanket",
           "A target's Markov blanket: the columns given which the others say nothing about it.",
           OptionSpecs{target} + test_options()},
          search_blanket};
}

}  // namespace causant
