#include "causal/scores/boss.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "causal/scores/grow_shrink.hpp"

namespace causant {
namespace {

class OrderSearch {
 public:
  explicit OrderSearch(const ScoreProblem& problem)
      : problem_(problem), places_(problem.names.size()), scores_(places_.size()) {
    trees_.reserve(places_.size());
    for (Node node = 0; node < places_.size(); ++node) trees_.emplace_back(problem, node);
  }

  // Returns the score at which it ends.
  double climb(Nodes order, std::size_t start) {
    order_ = std::move(order);
    rescore(0, order_.size());
    RandomStream random(problem_.context.seed(), "moves of boss", start);
    Array<Row> movers(order_.size());
    std::iota(movers.begin(), movers.end(), 0);
    for (bool has_moved = true; std::exchange(has_moved, false);) {
      random.shuffle(movers);
      for (std::size_t k = 0; k < movers.size(); ++k) {
        problem_.context.report("moving columns in the order", 1.0 * k / movers.size());
        has_moved |= move_to_best_place(movers[k]);
        limit_memory();
      }
    }
    return std::accumulate(scores_.begin(), scores_.end(), 0.0);
  }

  Graph dag() {
    Graph dag(problem_.names);
    for (const Node child : order_) {
      for (const Node parent : trees_[child].family({places_, places_[child]}).parents) {
        dag.set_directed(parent, child);
      }
    }
    return dag;
  }

 private:
  // Each task has trees of its own, so none needs a lock.
  static constexpr std::size_t kTreesPerTask = 256;

  void rescore(std::size_t begin, std::size_t end) {
    for (std::size_t place = begin; place < end; ++place) places_[order_[place]] = place;
    for (std::size_t place = begin; place < end; ++place) {
      scores_[order_[place]] = trees_[order_[place]].family({places_, place}).score;
    }
  }

  // The first and last places between the node's required parents and its required children.
  std::pair<std::size_t, std::size_t> range_of(Node node) const {
    std::size_t first = 0;
    std::size_t last = order_.size() - 1;
    for (const auto& [from, to] : problem_.knowledge.required) {
      if (to == node) first = std::max(first, places_[from] + 1);
      if (from == node) last = std::min(last, places_[to] - 1);
    }
    return {first, last};
  }

  // What the total gains if the mover goes to each place from `first` to `last`.
  std::vector<double> gains_of_places(Node mover, std::size_t first, std::size_t last) {
    const std::size_t home = places_[mover];
    std::vector<double> own(order_.size());
    std::vector<double> passed(order_.size());
    const std::size_t tasks = block_count(last + 1 - first, kTreesPerTask);
    parallel_for(problem_.context, tasks + 1, [&](std::size_t task) {
      if (task == 0) {
        for (std::size_t place = first; place <= last; ++place) {
          own[place] = trees_[mover].family({places_, place + (place > home)}).score;
        }
        return;
      }
      const std::size_t begin = first + (task - 1) * kTreesPerTask;
      for (std::size_t place = begin; place <= last && place < begin + kTreesPerTask; ++place) {
        const Node node = order_[place];
        if (node == mover) continue;
        passed[place] =
            trees_[node].family({places_, place, mover, place < home}).score - scores_[node];
      }
    });
    for (std::size_t place = home + 1; place <= last; ++place) passed[place] += passed[place - 1];
    for (std::size_t place = home; place > first; --place) passed[place - 1] += passed[place];
    for (std::size_t place = first; place <= last; ++place) {
      passed[place] += own[place] - scores_[mover];
    }
    return passed;
  }

  bool move_to_best_place(Node mover) {
    const auto [first, last] = range_of(mover);
    const std::vector<double> gains = gains_of_places(mover, first, last);
    const std::size_t home = places_[mover];
    std::size_t best = home;
    for (std::size_t place = first; place <= last; ++place) {
      if (gains[place] > gains[best] + kLeastGain) best = place;
    }
    if (best == home) return false;
    order_.erase(order_.begin() + home);
    order_.insert(order_.begin() + best, mover);
    rescore(std::min(home, best), std::max(home, best) + 1);
    return true;
  }

  void limit_memory() {
    double bytes = 0;
    for (const GrowShrinkTree& tree : trees_) bytes += tree.bytes();
    if (bytes < problem_.context.memory_budget() / 3) return;
    for (GrowShrinkTree& tree : trees_) tree.forget();
  }

  const ScoreProblem& problem_;
  std::vector<GrowShrinkTree> trees_;
  Nodes order_;
  Nodes places_;
  std::vector<double> scores_;  // Of each node's family in the order.
};

// By tier, and otherwise as `wanted`, but with the required parents before their children.
Nodes allowed_order(Array<Row> wanted, const Constraints& knowledge) {
  if (!knowledge.tiers.empty()) {
    std::ranges::stable_sort(wanted, {}, [&](Row node) { return knowledge.tiers[node]; });
  }
  std::vector<std::size_t> waiting(wanted.size());
  for (const auto& arrow : knowledge.required) ++waiting[arrow.second];
  Nodes order;
  while (!wanted.empty()) {
    const auto next = std::ranges::find_if(wanted, [&](Row node) { return waiting[node] == 0; });
    order.push_back(*next);
    for (const auto& [from, to] : knowledge.required) waiting[to] -= from == *next;
    wanted.erase(next);
  }
  return order;
}

}  // namespace

Graph improve_order(const ScoreProblem& problem, const Nodes& order) {
  OrderSearch search(problem);
  search.climb(order, 0);
  return search.dag();
}

Graph run_boss(const ScoreProblem& problem, std::size_t starts) {
  OrderSearch search(problem);
  Graph best(problem.names);
  double best_score = -HUGE_VAL;
  for (std::size_t start = 0; start < starts; ++start) {
    Array<Row> wanted(problem.names.size());
    std::iota(wanted.begin(), wanted.end(), 0);
    if (start > 0) RandomStream(problem.context.seed(), "orders of boss", start).shuffle(wanted);
    const double score = search.climb(allowed_order(std::move(wanted), problem.knowledge), start);
    if (score > best_score + kLeastGain) {
      best = search.dag();
      best_score = score;
    }
  }
  return run_ges_from(problem, std::move(best));
}

}  // namespace causant
