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

// Starts at the size of the skeleton's separating set, since every smaller one has failed.
class Poll final : public Inquiry {
 public:
  Poll(Ballot& ballot, const Skeleton& skeleton, const SearchLimits& limits)
      : Inquiry(ballot.x, ballot.y),
        ballot_(ballot),
        limits_(limits),
        sets_(skeleton.graph, x, skeleton.graph.neighbours(x), skeleton.graph.neighbours(y)) {
    const Graph& graph = skeleton.graph;
    const PairEvidence& evidence = skeleton.evidence(x, y);
    size_ = evidence.given.size();
    largest_ = std::min(limits.max_depth,
                        std::max(graph.neighbours(x).size(), graph.neighbours(y).size()));
    sets_.start(size_);
    known_[evidence.given] = true;
    const auto is_near = [&](Node k) { return graph.adjacent(x, k) || graph.adjacent(y, k); };
    const auto& tried = evidence.also_tried;
    for (auto set = tried.begin(); set != tried.end(); set += size_ + 1) {
      if (std::all_of(set, set + size_, is_near)) known_[Nodes(set, set + size_)] = set[size_];
    }
  }

  bool next(Nodes& given) override {
    while (size_ <= largest_) {
      if (!sets_.next(given)) {
        sets_.start(++size_);
        known_.clear();
        continue;
      }
      const auto known = known_.find(given);
      if (known == known_.end()) return true;
      if (known->second) ballot_.count(given);
    }
    return false;
  }

  void record(Columns given, const Verdict& verdict) override {
    if (limits_.separates(verdict)) ballot_.count(given);
  }

 private:
  Ballot& ballot_;
  const SearchLimits& limits_;
  CandidateSets sets_;
  std::size_t size_;
  std::size_t largest_;
  std::map<Nodes, bool> known_;
};

}  // namespace

TripleVotes vote_on_triples(const Skeleton& skeleton, const Independences& independences,
                            const SearchLimits& limits, ColliderRule rule, const Context& context) {
  std::vector<Ballot> ballots = blank_ballots(skeleton, context);
  const auto open = [&](std::size_t index) {
    return std::make_unique<Poll>(ballots[index], skeleton, limits);
  };
  TripleVotes votes;
  votes.effort = pursue(ballots.size(), open, independences, context, "finding colliders");
  for (const Ballot& ballot : ballots) {
    context.check_cancel();
    for (std::size_t k = 0; k < ballot.middles.size(); ++k) {
      const Triple triple{ballot.x, ballot.middles[k], ballot.y};
      const std::size_t with = ballot.sets_holding[k];
      const std::size_t without = ballot.sets - with;
      if (with == without || (rule == ColliderRule::conservative && with > 0 && without > 0)) {
        votes.ambiguous.insert(triple);
      } else if (with < without) {
        votes.colliders.push_back(triple);
      }
    }
  }
  return votes;
}

}  // namespace causant
