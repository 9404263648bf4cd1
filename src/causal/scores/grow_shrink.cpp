#include "causal/scores/grow_shrink.hpp"

#include <algorithm>

namespace causant {

GrowShrinkTree::GrowShrinkTree(const ScoreProblem& problem, Node child)
    : problem_(problem), child_(child) {
  for (const auto& [from, to] : problem.knowledge.required) {
    if (to == child) required_.push_back(from);
  }
}

void GrowShrinkTree::forget() {
  forks_ = std::vector<Fork>();
  bytes_ = 0;
}

void GrowShrinkTree::add_fork(Nodes parents) {
  problem_.context.check_cancel();
  Fork fork{std::move(parents)};
  if (fork.parents.size() < problem_.max_parents) {
    const Nodes family = with_node(fork.parents, child_);
    const bool is_free = problem_.knowledge.empty();
    Nodes candidates;
    candidates.reserve(problem_.names.size());
    auto member = family.begin();
    for (Node node = 0; node < problem_.names.size(); ++node) {
      if (member != family.end() && *member == node) {
        ++member;
      } else if (is_free || !problem_.knowledge.is_forbidden(node, child_)) {
        candidates.push_back(node);
      }
    }
    const std::vector<double> gains = problem_.score.gains(child_, fork.parents, candidates);
    std::vector<std::pair<double, Node>> ranked;
    for (std::size_t k = 0; k < gains.size(); ++k) {
      if (gains[k] > kLeastGain) ranked.emplace_back(-gains[k], candidates[k]);
    }
    std::ranges::sort(ranked);
    fork.branches.reserve(ranked.size());
    for (const auto& entry : ranked) fork.branches.push_back({std::uint32_t(entry.second)});
  }
  bytes_ += 2 * (sizeof(Fork) + fork.parents.size() * sizeof(Node)) +
            fork.branches.size() * sizeof(Branch);
  forks_.push_back(std::move(fork));
}

GrowShrinkTree::Family GrowShrinkTree::shrink(Nodes parents) const {
  const double score = problem_.score.of(child_, parents);
  Family best{std::move(parents), score};
  for (Nodes before; before != best.parents;) {
    before = best.parents;
    for (const Node parent : before) {
      if (std::ranges::binary_search(required_, parent)) continue;
      Nodes fewer = without_node(before, parent);
      const double other = problem_.score.of(child_, fewer);
      if (other > best.score + kLeastGain) best = {std::move(fewer), other};
    }
  }
  return best;
}

const GrowShrinkTree::Family& GrowShrinkTree::family(const Predecessors& predecessors) {
  if (forks_.empty()) add_fork(required_);
  for (std::size_t at = 0;;) {
    Fork& fork = forks_[at];
    const auto branch = std::ranges::find_if(
        fork.branches, [&](Branch each) { return predecessors.contains(each.parent); });
    if (branch == fork.branches.end()) {
      if (!fork.shrunk) fork.shrunk = shrink(fork.parents);
      return *fork.shrunk;
    }
    if (branch->fork == 0) branch->fork = forks_.size();
    at = branch->fork;
    if (at == forks_.size()) add_fork(with_node(fork.parents, branch->parent));
  }
}

}  // namespace causant
