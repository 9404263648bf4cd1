#include "causal/discovery/colliders.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "causal/discovery/candidate_sets.hpp"

namespace causant {
namespace {

// The votes on all the triples with the same two ends.
struct Ballot {
  Node x;
  Node y;
  Nodes middles;
  std::vector<std::size_t> sets_holding = std::vector<std::size_t>(middles.size());
  std::size_t sets = 0;

  void count(Columns separating) {
    ++sets;
    for (std::size_t k = 0; k < middles.size(); ++k) {
      sets_holding[k] += std::binary_search(separating.begin(), separating.end(), middles[k]);
    }
  }

  std::optional<bool> is_collider(std::size_t middle, ColliderRule rule) const {
    const std::size_t with = sets_holding[middle];
    const std::size_t without = sets - with;
    if (with == without || (rule == ColliderRule::conservative && with > 0 && without > 0)) {
      return std::nullopt;
    }
    return with < without;
  }
};

std::vector<Ballot> blank_ballots(const Skeleton& skeleton, const Context& context) {
  const Graph& graph = skeleton.graph;
  std::vector<Ballot> ballots;
  std::vector<Nodes> middles(graph.size());
  for (Node x = 0; x < graph.size(); ++x) {
    context.check_cancel();
    for (const Node middle : graph.neighbours(x)) {
      if (skeleton.is_untested(x, middle)) continue;
      for (const Node y : graph.neighbours(middle)) {
        if (y > x && !graph.adjacent(x, y) && !skeleton.is_untested(middle, y)) {
          middles[y].push_back(middle);
        }
      }
    }
    for (Node y = x + 1; y < graph.size(); ++y) {
      if (!middles[y].empty()) ballots.push_back({x, y, std::exchange(middles[y], {})});
    }
  }
  return ballots;
}

// The sets that differ from the skeleton's on some middle are polled first, and all of them. The
// rest can only side with it, so they are polled just until that side leads on every middle.
enum class Stance { differing, agreeing };

// Starts at the size of the skeleton's separating set, since every smaller one has failed.
class Poll final : public Inquiry {
 public:
  Poll(Ballot& ballot, Stance side, const Skeleton& skeleton, const SearchLimits& limits)
      : Inquiry(ballot.x, ballot.y),
        ballot_(ballot),
        side_(side),
        evidence_(skeleton.evidence(x, y)),
        limits_(limits),
        size_(evidence_.given.size()) {
    const Graph& graph = skeleton.graph;
    Nodes near_x = pool_of(x, graph, limits);
    std::erase_if(near_x, [&](Node k) { return k == x || k == y; });
    Nodes near_y = limits.tries_every_set ? Nodes() : graph.neighbours(y);
    largest_ = std::min(limits.max_depth, std::max(near_x.size(), near_y.size()));
    sets_ = CandidateSets(graph, x, std::move(near_x), std::move(near_y));
    sets_.start(size_);
    if (!evidence_.is_separated) return;
    known_[evidence_.given] = true;
    const auto is_near = [&](Node k) {
      return limits.tries_every_set || graph.adjacent(x, k) || graph.adjacent(y, k);
    };
    const auto& tried = evidence_.also_tried;
    for (auto set = tried.begin(); set != tried.end(); set += size_ + 1) {
      if (std::all_of(set, set + size_, is_near)) known_[Nodes(set, set + size_)] = set[size_];
    }
  }

  bool next(Nodes& given) override {
    while (size_ <= largest_ && !is_settled()) {
      if (!sets_.next(given)) {
        sets_.start(++size_);
        known_.clear();
        continue;
      }
      if (side_of(given) != side_) continue;
      const auto known = known_.find(given);
      if (known == known_.end()) return true;
      if (known->second) ballot_.count(given);
    }
    return false;
  }

  void record(Columns given, const Verdict& verdict) override {
    if (limits_.separates(verdict)) ballot_.count(given);
  }

  bool is_settled() const override {
    if (side_ == Stance::differing) return false;
    for (std::size_t k = 0; k < ballot_.middles.size(); ++k) {
      const bool is_collider = !evidence_.has_given(ballot_.middles[k]);
      if (ballot_.is_collider(k, ColliderRule::majority) != is_collider) return false;
    }
    return true;
  }

 private:
  Stance side_of(const Nodes& set) const {
    const auto agrees = [&](Node middle) {
      return std::ranges::binary_search(set, middle) == evidence_.has_given(middle);
    };
    return std::ranges::all_of(ballot_.middles, agrees) ? Stance::agreeing : Stance::differing;
  }

  Ballot& ballot_;
  Stance side_;
  const PairEvidence& evidence_;
  const SearchLimits& limits_;
  CandidateSets sets_;
  std::size_t size_;
  std::size_t largest_;
  std::map<Nodes, bool> known_;
};

void hold(std::span<Ballot> ballots, bool trusts_lone_set, Skeleton& skeleton,
          const SearchTask& task) {
  const bool is_single = task.limits.colliders == ColliderRule::single;
  // A forbidden pair has no set of its own, so it is polled under every rule.
  std::vector<Ballot*> polled;
  for (Ballot& ballot : ballots) {
    if (!is_single || !skeleton.evidence(ballot.x, ballot.y).is_separated)
      polled.push_back(&ballot);
  }
  for (const Stance side : {Stance::differing, Stance::agreeing}) {
    const auto open = [&](std::size_t index) {
      return std::make_unique<Poll>(*polled[index], side, skeleton, task.limits);
    };
    skeleton.effort +=
        pursue(polled.size(), open, task.independences, task.context,
               side == Stance::differing ? "finding colliders" : "confirming colliders");
  }
  for (Ballot& ballot : ballots) {
    const PairEvidence& evidence = skeleton.evidence(ballot.x, ballot.y);
    if (ballot.sets > 0 || !evidence.is_separated) continue;
    if (trusts_lone_set || is_single) ballot.count(evidence.given);
  }
}

}  // namespace

TripleVotes vote_on_triples(Skeleton& skeleton, const SearchTask& task, bool allows_hidden) {
  std::vector<Ballot> ballots = blank_ballots(skeleton, task.context);
  hold(ballots, allows_hidden, skeleton, task);
  TripleVotes votes;
  for (const Ballot& ballot : ballots) {
    task.context.check_cancel();
    for (std::size_t k = 0; k < ballot.middles.size(); ++k) {
      const Triple triple{ballot.x, ballot.middles[k], ballot.y};
      const std::optional<bool> is_collider = ballot.is_collider(k, task.limits.colliders);
      if (!is_collider) {
        votes.ambiguous.insert(triple);
      } else if (*is_collider) {
        votes.colliders.push_back(triple);
      }
    }
  }
  return votes;
}

std::optional<bool> vote_on_node(Triple triple, Skeleton& skeleton, const SearchTask& task) {
  Ballot ballot{triple.x, triple.y, {triple.middle}};
  hold({&ballot, 1}, true, skeleton, task);
  return ballot.is_collider(0, task.limits.colliders);
}

}  // namespace causant
