// Directing the edges of a skeleton. Tests on data can contradict each other, so arrows are added
// a batch at a time and those that clash are all left out: no order of the nodes decides.
#pragma once

#include <set>
#include <tuple>

#include "base/context.hpp"
#include "graph/constraints.hpp"

namespace causant {

struct Arrow {
  Node from;
  Node to;
  bool operator<(const Arrow& other) const {
    return std::tie(from, to) < std::tie(other.from, other.to);
  }
};

// x - middle - y, with x < y not adjacent.
struct Triple {
  Node x;
  Node middle;
  Node y;
  bool operator==(const Triple&) const = default;
  bool operator<(const Triple& other) const {
    return std::tie(x, middle, y) < std::tie(other.x, other.middle, other.y);
  }
};

// All of a graph's, by middle node.
std::vector<Triple> unshielded_triples(const Graph& graph);

// An arrow that was asked for and left out.
struct Conflict {
  Arrow arrow;
  const char* reason;
};

inline constexpr const char* kAgainstKnowledge = "the background knowledge rules it out";

class Orienter {
 public:
  // The rules draw nothing from an `ambiguous` triple, which may or may not be a collider.
  Orienter(Graph& graph, const std::set<Triple>& ambiguous, const Context& context)
      : graph_(graph), ambiguous_(ambiguous), context_(context) {}

  // Call it first. Directs the required edges, then those that are forbidden one way.
  void add_knowledge(const Constraints& knowledge);
  // Directs these edges, but for any that is wanted both ways or would lie on a directed cycle.
  // Those stay as they are from then on.
  void add_arrows(const std::set<Arrow>& arrows);
  // Passes over a collider that the knowledge rules out, and lists it as a conflict.
  void add_colliders(std::span<const Triple> colliders);
  // Meek's four rules, until none applies.
  void apply_meek_rules();

  // Whether the edge is undirected, and no conflict keeps it so.
  bool is_open(Node a, Node b) const {
    return graph_.undirected(a, b) && !frozen_.contains({a, b});
  }
  const std::vector<Conflict>& conflicts() const { return conflicts_; }

 private:
  void leave_out(Arrow arrow, const char* reason);
  bool is_non_collider(Node x, Node middle, Node y) const;
  bool is_implied(Node a, Node b) const;

  Graph& graph_;
  const std::set<Triple>& ambiguous_;
  const Context& context_;
  std::set<Arrow> frozen_;  // Both ways round.
  std::set<Arrow> ruled_out_;
  std::vector<Conflict> conflicts_;
};

// The graph of a DAG's equivalence class: an edge is directed if it is so in every member.
Graph cpdag_of(const Graph& dag, const Context& context);

}  // namespace causant
