// Named nodes, and edges with a mark at each end: enough for DAGs, CPDAGs and PAGs.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace causant {

using Node = std::size_t;
using Nodes = std::vector<Node>;

enum class Mark : std::uint8_t { none, tail, circle, arrow };

struct Edge {
  Node from;
  Node to;
  const char* mark;  // Static text such as "-->".
};

class Graph {
 public:
  // With no edges.
  explicit Graph(std::vector<std::string> names);

  std::size_t size() const { return names_.size(); }
  const std::vector<std::string>& names() const { return names_; }
  // In increasing order.
  const Nodes& neighbours(Node node) const { return neighbours_[node]; }

  // The mark at b's end of the edge from a.
  Mark mark(Node a, Node b) const { return marks_[a * size() + b]; }
  bool adjacent(Node a, Node b) const { return mark(a, b) != Mark::none; }
  // a --> b
  bool directed(Node a, Node b) const {
    return mark(a, b) == Mark::arrow && mark(b, a) == Mark::tail;
  }
  // a --- b
  bool undirected(Node a, Node b) const {
    return mark(a, b) == Mark::tail && mark(b, a) == Mark::tail;
  }

  // Each adds the edge, or replaces its marks.
  void set_edge(Node a, Mark at_a, Mark at_b, Node b);
  void set_directed(Node a, Node b) { set_edge(a, Mark::tail, Mark::arrow, b); }
  void set_undirected(Node a, Node b) { set_edge(a, Mark::tail, Mark::tail, b); }
  void remove_edge(Node a, Node b);

  // Fails on an unknown name, naming `argument` and the nearest.
  Node node(std::string_view name, std::string_view argument) const;

  // Sorted by name, each pointing to its stronger mark, so the order of the nodes does not show.
  std::vector<Edge> edges() const;
  // The same graph, with node k moved to `places[k]`.
  Graph renumbered(std::span<const Node> places) const;

  bool operator==(const Graph&) const = default;

 private:
  std::vector<std::string> names_;
  std::vector<Mark> marks_;
  std::vector<Nodes> neighbours_;
};

// The positions of the names in sorted order, where X2 comes before X10.
Nodes name_order(std::span<const std::string> names);

}  // namespace causant
