// The sets that might separate x from y: those among x's neighbours, and those among y's.
#pragma once

#include <array>

#include "graph/graph.hpp"

namespace causant {

class CandidateSets {
 public:
  CandidateSets() = default;
  // A set made of early nodes comes before any that needs a later one, so put likely nodes first.
  CandidateSets(const Graph& graph, Node x, Nodes near_x, Nodes near_y);

  // Goes to the first set of `size` nodes.
  void start(std::size_t size);
  // Writes the next set, in increasing order. Each comes once; false when none is left.
  bool next(Nodes& set);

 private:
  struct Side {
    Nodes nodes;
    Nodes chosen;  // Increasing positions in `nodes`.
    bool is_done = true;

    void take(Nodes& set);
  };

  const Graph* graph_ = nullptr;
  Node x_ = 0;
  std::array<Side, 2> sides_;
  bool is_turn_of_y_ = false;
};

}  // namespace causant
