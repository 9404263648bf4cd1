// The sets Z for which p(y | do(x)) = Σ p(y | x, z) p(z) in every model that a graph allows: the
// generalised adjustment criterion of Perković, Textor, Kalisch and Maathuis.
#pragma once

#include <optional>

#include "base/context.hpp"
#include "graph/graph.hpp"

namespace causant {

class Adjustment {
 public:
  // `kind` is the graph's. No set holds a `hidden` node. Fails if the graph is not of its kind.
  Adjustment(const Graph& graph, std::string_view kind, Node x, Node y, const Nodes& hidden,
             const Context& context);

  // Why no set can be valid, whatever is observed; empty if the graph is amenable.
  const std::string& obstacle() const { return obstacle_; }
  // If not, x has no effect on y in any model.
  bool may_cause() const { return may_cause_; }
  // Why the set is not valid; empty if it is.
  std::string fault(const Nodes& set) const;
  // Fails, naming the cause. Call it when there is no optimal set, and so no valid one.
  [[noreturn]] void fail_unidentified() const;

  // Each is sorted by name, and absent unless it is valid.
  // The set nearest to y. With nothing hidden, it gives the least variance of all.
  std::optional<Nodes> optimal() const;
  // No part of it is valid.
  std::optional<Nodes> minimal() const;
  std::optional<Nodes> parents() const;
  // The nodes besides x that no valid set holds, since they may lie on or below a causal path.
  Nodes forbidden() const;

 private:
  using Flags = std::vector<bool>;
  struct Search {
    Flags reached;
    Nodes path;  // To the other end, if that was reached.
  };

  void find_obstacle(const Graph& graph, bool has_hidden_causes);
  template <class Passes>
  Search search(Node from, const Flags& within, const Passes& passes) const;
  // The `allowed` nodes that wall off `from`.
  Search border(Node from, const Flags& allowed) const;
  Flags allowed() const;
  Nodes listed(const Flags& flags) const;
  std::string path_text(const Nodes& path) const;

  Node x_;
  Node y_;
  // One member of the class, less the first edges of its causal paths. In an amenable class, a set
  // blocks the other paths in all members or in none.
  Graph back_doors_;
  Flags hidden_;
  Flags parents_;
  Flags forbidden_;
  std::string obstacle_;
  bool may_cause_ = false;
};

// Whether edges with no arrowhead against them lead from x to y.
bool is_possible_ancestor(const Graph& graph, Node x, Node y);

}  // namespace causant
