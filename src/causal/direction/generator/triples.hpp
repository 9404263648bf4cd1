// Seeded synthetic triples: x, y and a third variable, from any DAG on three nodes.
#pragma once

#include "causal/direction/generator/recipe.hpp"
#include "causal/direction/relation.hpp"

namespace causant::direction {

// One of the eight DAGs on three ordered nodes, with the nodes dealt at random to x, y and the
// third.
class TripleDesign {
 public:
  TripleDesign(std::uint64_t seed, std::uint64_t index);

  // With no edge between x and y, they are confounded if an open path runs through the third.
  Relation relation() const;
  // Standardised. One third in eight is hidden, and comes as zeros. The recipe is not a series.
  std::array<Draws, 3> draw(const Recipe& recipe, std::size_t rows) const;

 private:
  bool has_edge(std::size_t from, std::size_t to) const {
    return from < to && (edges_ >> (from + to - 1) & 1) != 0;
  }

  RandomStream random_;
  std::uint32_t edges_;  // The bits of 0 --> 1, 0 --> 2 and 1 --> 2.
  std::array<Row, 3> nodes_{0, 1, 2};
};

}  // namespace causant::direction
