#include "causal/discovery/skeleton.hpp"

#include <algorithm>

#include "causal/discovery/candidate_sets.hpp"

namespace causant {
namespace {

using Pair = std::pair<Node, Node>;

// Looks for a set of one size that separates a pair.
class Separation final : public Inquiry {
 public:
  Separation(Pair pair, CandidateSets sets, const SearchLimits& limits, PairEvidence& evidence)
      : Inquiry(pair.first, pair.second),
        sets_(std::move(sets)),
        limits_(limits),
        evidence_(evidence) {}
  ~Separation() override {
    if (evidence_.is_separated) evidence_.also_tried = std::move(tried_);
  }

  bool next(Nodes& given) override { return sets_.next(given); }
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
  const SearchLimits& limits_;
  PairEvidence& evidence_;
  std::vector<std::uint32_t> tried_;
};

// The neighbours of `node` but `other`. One that separates the two usually depends strongly on
// both, and putting a few such first spares most tests of the pairs that will part.
Nodes likely_first(const Graph& graph, Node node, Node other, const Matrix& marginal_log_p) {
  constexpr std::size_t kRanked = 4;
  Nodes nodes = graph.neighbours(node);
  std::erase(nodes, other);
  const auto weaker_link = [&](Node k) {
    return std::max(marginal_log_p(k, node), marginal_log_p(k, other));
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

Graph graph_of(const std::vector<std::string>& names, std::span<const Pair> edges) {
  Graph graph(names);
  for (const auto& [x, y] : edges) graph.set_undirected(x, y);
  return graph;
}

}  // namespace

Skeleton find_skeleton(const std::vector<std::string>& names, const Independences& independences,
                       const SearchLimits& limits, const Context& context) {
  const std::size_t size = names.size();
  context.require_memory(200.0 * size * size, concat("a search of ", size, " columns"),
                         "use fewer columns");
  std::vector<Pair> edges;
  for (Node y = 0; y < size; ++y) {
    for (Node x = 0; x < y; ++x) edges.emplace_back(x, y);
  }
  Skeleton skeleton{Graph(names), std::vector<PairEvidence>(edges.size()), Matrix(size, size, 0.0)};
  const Graph& graph = skeleton.graph;
  Matrix& marginal_log_p = skeleton.marginal_log_p;

  std::vector<Pair> open_edges = edges;
  for (std::size_t depth = 0; !open_edges.empty() && depth <= limits.max_depth; ++depth) {
    const auto open = [&](std::size_t index) {
      const auto [x, y] = open_edges[index];
      CandidateSets sets(graph, x, likely_first(graph, x, y, marginal_log_p),
                         likely_first(graph, y, x, marginal_log_p));
      sets.start(depth);
      return std::make_unique<Separation>(open_edges[index], std::move(sets), limits,
                                          skeleton.pairs[Skeleton::pair_index(x, y)]);
    };
    skeleton.effort += pursue(open_edges.size(), open, independences, context,
                              concat("searching at depth ", depth).c_str());
    if (depth == 0) {
      for (const auto& [x, y] : edges) {
        marginal_log_p(x, y) = marginal_log_p(y, x) = skeleton.evidence(x, y).verdict.tail.log_p;
      }
    }
    std::erase_if(edges, [&](const Pair& edge) {
      return skeleton.evidence(edge.first, edge.second).is_separated;
    });
    skeleton.graph = graph_of(names, edges);
    open_edges = edges;
    std::erase_if(open_edges, [&](const Pair& edge) {
      const std::size_t degree =
          std::max(graph.neighbours(edge.first).size(), graph.neighbours(edge.second).size());
      return degree - 1 <= depth;
    });
  }
  skeleton.unfinished_edges = open_edges.size();
  return skeleton;
}

}  // namespace causant
