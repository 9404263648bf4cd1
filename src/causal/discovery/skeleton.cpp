#include "causal/discovery/skeleton.hpp"

#include <numeric>

#include "causal/discovery/candidate_sets.hpp"

namespace causant {
namespace {

using NodePair = std::pair<Node, Node>;

// Looks for a set of one size that separates a pair.
class Separation final : public Inquiry {
 public:
  Separation(NodePair pair, CandidateSets sets, Skeleton& skeleton, const SearchLimits& limits,
             bool skips_neighbours)
      : Inquiry(pair.first, pair.second),
        sets_(std::move(sets)),
        skeleton_(skeleton),
        limits_(limits),
        evidence_(skeleton.evidence(x, y)),
        skips_neighbours_(skips_neighbours) {}
  ~Separation() override {
    if (evidence_.is_separated) evidence_.also_tried = std::move(tried_);
  }

  bool next(Nodes& given) override {
    while (sets_.next(given)) {
      if (!skips_neighbours_ || !skeleton_.has_tried(x, y, given)) return true;
    }
    return false;
  }
  bool is_settled() const override { return evidence_.is_separated; }

  void record(Columns given, const Verdict& verdict) override {
    const bool separates = limits_.separates(verdict);
    if (evidence_.is_separated && separates && is_better(verdict)) {
      remember(evidence_.given, true);
    }
    if (!is_better(verdict)) return remember(given, separates);
    evidence_.verdict = verdict;
    if (!separates) return remember(given, false);
    evidence_.is_separated = true;
    evidence_.given.assign(given.begin(), given.end());
  }

 private:
  bool is_better(const Verdict& verdict) const {
    if (verdict.lacks_rows()) return false;
    const Verdict& best = evidence_.verdict;
    if (best.lacks_rows()) return true;
    // A test with nothing left to compare has p = 1, but is the weaker evidence.
    if (evidence_.is_separated && verdict.deterministic != best.deterministic) {
      return best.deterministic && limits_.separates(verdict);
    }
    return verdict.tail.log_p > best.tail.log_p ||
           (!evidence_.is_separated && limits_.separates(verdict));
  }

  void remember(Columns given, bool separates) {
    for (const Node node : given) tried_.push_back(node);
    tried_.push_back(separates);
  }

  CandidateSets sets_;
  const Skeleton& skeleton_;
  const SearchLimits& limits_;
  PairEvidence& evidence_;
  bool skips_neighbours_;
  std::vector<std::uint32_t> tried_;
};

// One that separates x and y usually depends strongly on both, and putting a few such first spares
// most tests of the pairs that will part.
Nodes likely_first(Nodes nodes, Node x, Node y, const Matrix& marginal_log_p) {
  constexpr std::size_t kRanked = 4;
  std::erase_if(nodes, [&](Node k) { return k == x || k == y; });
  const auto weaker_link = [&](Node k) {
    return std::max(marginal_log_p(k, x), marginal_log_p(k, y));
  };
  for (std::size_t k = 1; k < nodes.size(); ++k) {
    const double link = weaker_link(nodes[k]);
    std::size_t at = k;
    for (std::size_t rank = std::min(k, kRanked);
         rank > 0 && link < weaker_link(nodes[rank - 1]);) {
      std::swap(nodes[at], nodes[--rank]);
      at = rank;
    }
  }
  return nodes;
}

// The edges that sets of `depth` nodes might remove.
std::vector<NodePair> open_edges(const Skeleton& skeleton, std::size_t depth,
                                 const SearchLimits& limits) {
  const Graph& graph = skeleton.graph;
  const auto pool_size = [&](Node node) {
    return limits.tries_every_set ? graph.size() - 2 : graph.neighbours(node).size() - 1;
  };
  std::vector<NodePair> edges;
  for (Node y = 0; y < graph.size(); ++y) {
    for (const Node x : graph.neighbours(y)) {
      if (x > y) break;
      if (std::max(pool_size(x), pool_size(y)) >= depth && !skeleton.evidence(x, y).is_separated) {
        edges.emplace_back(x, y);
      }
    }
  }
  return edges;
}

std::size_t pair_count(const SearchTask& task) {
  const std::size_t size = task.names.size();
  task.context.require_memory(200.0 * size * size, concat("a search of ", size, " columns"),
                              "use fewer columns");
  return size * (size - 1) / 2;
}

}  // namespace

Skeleton::Skeleton(const SearchTask& task)
    : graph({}),
      pairs(pair_count(task)),
      marginal_log_p(task.names.size(), task.names.size(), 0.0) {
  graph = Graph(task.names);
  for (Node y = 0; y < graph.size(); ++y) {
    task.context.check_cancel();
    for (Node x = 0; x < y; ++x) {
      const bool is_allowed = task.knowledge.may_be_adjacent(x, y);
      if (is_allowed) graph.set_undirected(x, y);
      evidence(x, y).is_known = !is_allowed || task.knowledge.must_be_adjacent(x, y);
    }
  }
}

bool Skeleton::has_tried(Node a, Node b, Columns given) const {
  const auto is_around = [&](Node end) {
    return std::ranges::all_of(given, [&](Node node) { return graph.adjacent(end, node); });
  };
  return evidence(a, b).is_known || is_around(a) || is_around(b);
}

std::size_t Skeleton::unfinished_edges() const {
  return std::ranges::count_if(pairs, [](const PairEvidence& pair) {
    return pair.is_unfinished && !pair.is_separated && !pair.is_known;
  });
}

bool Skeleton::drop_separated() {
  Graph kept(graph.names());
  bool has_dropped = false;
  for (Node y = 0; y < graph.size(); ++y) {
    for (const Node x : graph.neighbours(y)) {
      if (x > y) break;
      if (evidence(x, y).is_separated && !evidence(x, y).is_known) {
        has_dropped = true;
      } else {
        kept.set_undirected(x, y);
      }
    }
  }
  graph = std::move(kept);
  return has_dropped;
}

Skeleton find_skeleton(const SearchTask& task) {
  Skeleton skeleton(task);
  const Graph& graph = skeleton.graph;
  Matrix& marginal_log_p = skeleton.marginal_log_p;
  std::vector<NodePair> edges = open_edges(skeleton, 0, task.limits);
  for (std::size_t depth = 0; !edges.empty() && depth <= task.limits.max_depth; ++depth) {
    const auto open = [&](std::size_t index) {
      const auto [x, y] = edges[index];
      const auto pool = [&, x = x, y = y](Node end) {
        if (depth == 0) return Nodes();
        return likely_first(pool_of(end, graph, task.limits), x, y, marginal_log_p);
      };
      CandidateSets sets(graph, x, pool(x), task.limits.tries_every_set ? Nodes() : pool(y));
      sets.start(depth);
      return std::make_unique<Separation>(edges[index], std::move(sets), skeleton, task.limits,
                                          false);
    };
    skeleton.effort += pursue(edges.size(), open, task.independences, task.context,
                              concat("searching at depth ", depth).c_str());
    if (depth == 0) {
      for (const auto& [x, y] : edges) {
        marginal_log_p(x, y) = marginal_log_p(y, x) = skeleton.evidence(x, y).verdict.tail.log_p;
      }
    }
    skeleton.drop_separated();
    edges = open_edges(skeleton, depth + 1, task.limits);
  }
  for (const auto& [x, y] : edges) skeleton.evidence(x, y).is_unfinished = true;
  return skeleton;
}

Nodes pool_of(Node node, const Graph& graph, const SearchLimits& limits) {
  if (!limits.tries_every_set) return graph.neighbours(node);
  Nodes all(graph.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

bool separate_within(std::vector<Pool> pools, Skeleton& skeleton, const SearchTask& task) {
  for (std::size_t depth = 1;; ++depth) {
    std::erase_if(pools, [&](const Pool& pool) {
      return pool.nodes.size() < depth || skeleton.evidence(pool.x, pool.y).is_separated;
    });
    if (pools.empty() || depth > task.limits.max_depth) break;
    const auto open = [&](std::size_t index) {
      const auto& [x, y, nodes] = pools[index];
      CandidateSets sets(skeleton.graph, x, likely_first(nodes, x, y, skeleton.marginal_log_p), {});
      sets.start(depth);
      return std::make_unique<Separation>(std::minmax(x, y), std::move(sets), skeleton, task.limits,
                                          true);
    };
    skeleton.effort += pursue(pools.size(), open, task.independences, task.context,
                              concat("searching beyond neighbours at depth ", depth).c_str());
  }
  for (const Pool& pool : pools) skeleton.evidence(pool.x, pool.y).is_unfinished = true;
  return skeleton.drop_separated();
}

}  // namespace causant
