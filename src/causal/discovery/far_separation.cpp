#include "causal/discovery/far_separation.hpp"

#include "graph/orientation.hpp"

namespace causant {
namespace {

// The edge between a and b, given the rest of a set.
Question question_on(Node a, Node b, Nodes given) {
  std::erase_if(given, [&](Node node) { return node == a || node == b; });
  return {std::min(a, b), std::max(a, b), std::move(given)};
}

// Those that the adjacency search has not already answered.
std::vector<Question> checks_of(const Triple& triple, const Skeleton& skeleton) {
  std::vector<Question> checks;
  for (const Node end : {triple.x, triple.y}) {
    Question check = question_on(end, triple.middle, skeleton.evidence(triple.x, triple.y).given);
    if (!skeleton.has_tried(check.x, check.y, check.given)) checks.push_back(std::move(check));
  }
  return checks;
}

// The arrows x -> m for which m is an ancestor of neither x nor a selected node. That holds when a
// set without m separates x from some y, and m depends on both given that set: even if these edges
// will yet be removed.
std::set<Arrow> known_non_ancestors(Skeleton& skeleton, const SearchTask& task) {
  std::vector<Triple> triples = unshielded_triples(skeleton.graph);
  std::erase_if(triples, [&](const Triple& triple) {
    const PairEvidence& ends = skeleton.evidence(triple.x, triple.y);
    return !ends.is_separated || ends.has_given(triple.middle) ||
           skeleton.is_untested(triple.x, triple.middle) ||
           skeleton.is_untested(triple.y, triple.middle);
  });
  std::set<Question> doubted;
  for (const Triple& triple : triples) {
    task.context.check_cancel();
    for (Question& check : checks_of(triple, skeleton)) doubted.insert(std::move(check));
  }
  const std::vector<Question> checks(doubted.begin(), doubted.end());
  const std::vector<Verdict> verdicts =
      ask(checks, task.independences, task.context, "checking triples", skeleton.effort);
  for (std::size_t k = 0; k < checks.size(); ++k) {
    if (!verdicts[k].lacks_rows() && !task.limits.separates(verdicts[k])) doubted.erase(checks[k]);
  }
  std::set<Arrow> arrows;
  for (const Triple& triple : triples) {
    task.context.check_cancel();
    const auto is_doubted = [&](const Question& check) { return doubted.contains(check); };
    if (std::ranges::any_of(checks_of(triple, skeleton), is_doubted)) continue;
    arrows.insert({Arrow{triple.x, triple.middle}, Arrow{triple.y, triple.middle}});
  }
  return arrows;
}

// If any set separates x and y then D-Sep(x, y) does: the ancestors of x or y that a path of
// colliders, each such an ancestor, joins to x. This finds a superset of it.
class PossibleDSep {
 public:
  PossibleDSep(Skeleton& skeleton, const SearchTask& task)
      : skeleton_(skeleton),
        knowledge_(task.knowledge),
        non_ancestors_(known_non_ancestors(skeleton, task)) {}

  // The smaller of the two ends' sets, since either will do. Empty if the adjacency search has
  // tried all the subsets of one.
  Nodes of_edge(Node x, Node y) const {
    const std::vector<bool> above_x = possible_ancestors(x, y);
    const std::vector<bool> above_y = possible_ancestors(y, x);
    const Nodes of_x = reached(x, y, above_x, above_y);
    const Nodes of_y = reached(y, x, above_y, above_x);
    if (skeleton_.has_tried(x, y, of_x) || skeleton_.has_tried(x, y, of_y)) return {};
    return of_x.size() <= of_y.size() ? of_x : of_y;
  }

 private:
  // By paths that avoid `other`. An ancestor depends on the node given nothing.
  std::vector<bool> possible_ancestors(Node node, Node other) const {
    std::vector<bool> is_above(skeleton_.graph.size());
    for (Nodes open = {node}; !open.empty();) {
      const Node below = open.back();
      open.pop_back();
      for (const Node near : skeleton_.graph.neighbours(below)) {
        if (near == node || near == other || is_above[near]) continue;
        const PairEvidence& pair = skeleton_.evidence(near, node);
        if (pair.is_separated && pair.given.empty() && !pair.is_known) continue;
        if (non_ancestors_.contains({below, near}) || knowledge_.is_forbidden(near, below))
          continue;
        is_above[near] = true;
        open.push_back(near);
      }
    }
    return is_above;
  }

  bool may_be_collider(Node a, Node middle, Node b) const {
    return a != b &&
           (skeleton_.graph.adjacent(a, b) || !skeleton_.evidence(a, b).has_given(middle));
  }

  Nodes reached(Node x, Node y, const std::vector<bool>& above_x,
                const std::vector<bool>& above_y) const {
    std::set<Node> members;
    std::set<Arrow> seen;
    for (std::vector<Arrow> open = {{y, x}}; !open.empty();) {
      const auto [last, node] = open.back();
      open.pop_back();
      for (const Node next : skeleton_.graph.neighbours(node)) {
        if (!above_x[next] && !above_y[next]) continue;
        if (node != x && !may_be_collider(last, node, next)) continue;
        members.insert(next);
        // The first collider has an arrowhead from x, so it is y that it must be an ancestor of.
        if ((node != x || above_y[next]) && seen.insert({node, next}).second) {
          open.push_back({node, next});
        }
      }
    }
    return {members.begin(), members.end()};
  }

  const Skeleton& skeleton_;
  const Constraints& knowledge_;
  std::set<Arrow> non_ancestors_;
};

}  // namespace

void separate_by_possible_d_sep(Skeleton& skeleton, const SearchTask& task) {
  const PossibleDSep possible(skeleton, task);
  std::vector<Pool> pools;
  for (Node y = 0; y < skeleton.graph.size(); ++y) {
    for (const Node x : skeleton.graph.neighbours(y)) {
      task.context.check_cancel();
      if (x < y && !skeleton.is_untested(x, y)) pools.push_back({x, y, possible.of_edge(x, y)});
    }
  }
  separate_within(std::move(pools), skeleton, task);
}

void EdgeChecks::check_triples() {
  for (bool has_removed = true; has_removed;) {
    std::vector<Question> checks;
    for (const Triple& triple : unshielded_triples(skeleton_.graph)) {
      task_.context.check_cancel();
      for (Question& check : checks_of(triple, skeleton_)) {
        if (asked_.insert(check).second) checks.push_back(std::move(check));
      }
    }
    const std::vector<Verdict> verdicts =
        ask(checks, task_.independences, task_.context, "checking triples", skeleton_.effort);
    // The rules need a separating set from which no node can be spared.
    std::vector<Pool> pools;
    std::set<Arrow> failed;
    for (std::size_t k = 0; k < checks.size(); ++k) {
      auto& [x, y, given] = checks[k];
      if (task_.limits.separates(verdicts[k]) && failed.insert({x, y}).second) {
        pools.push_back({x, y, std::move(given)});
      }
    }
    has_removed = separate_within(std::move(pools), skeleton_, task_);
  }
}

bool EdgeChecks::check_path(const Nodes& path) {
  const Nodes& separating = skeleton_.evidence(path.front(), path.back()).given;
  std::vector<Pool> pools;
  for (std::size_t k = 1; k < path.size(); ++k) {
    Question check = question_on(path[k - 1], path[k], separating);
    if (exhausted_.insert(check).second)
      pools.push_back({check.x, check.y, std::move(check.given)});
  }
  return !separate_within(std::move(pools), skeleton_, task_);
}

}  // namespace causant
