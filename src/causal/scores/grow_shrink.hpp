// Grow-shrink trees (Andrews et al. 2023): a node's parents among any predecessors, with every step
// of the choice remembered.
#pragma once

#include <optional>

#include "causal/scores/ges.hpp"

namespace causant {

// The nodes before place `end` of an order, but for one whose presence is given outright.
struct Predecessors {
  const Nodes& places;
  std::size_t end;
  Node special = SIZE_MAX;
  bool has_special = false;

  bool contains(Node node) const { return node == special ? has_special : places[node] < end; }
};

class GrowShrinkTree {
 public:
  struct Family {
    Nodes parents;
    double score;
  };

  GrowShrinkTree(const ScoreProblem& problem, Node child);

  // From the required parents, adds the best predecessor while one helps, then removes the worst
  // while that helps. Valid until the next call.
  const Family& family(const Predecessors& predecessors);

  std::size_t bytes() const { return bytes_; }
  // This changes no answer.
  void forget();

 private:
  struct Branch {
    std::uint32_t parent;
    std::uint32_t fork = 0;  // 0 until it is first taken.
  };
  struct Fork {
    Nodes parents;
    std::vector<Branch> branches;  // Those that help, best first.
    std::optional<Family> shrunk;
  };

  void add_fork(Nodes parents);
  Family shrink(Nodes parents) const;

  const ScoreProblem& problem_;
  Node child_;
  Nodes required_;
  std::vector<Fork> forks_;
  std::size_t bytes_ = 0;
};

}  // namespace causant
