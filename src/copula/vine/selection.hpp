// Choosing and fitting a vine tree by tree (Dißmann, Brechmann, Czado and Kurowicka 2013).
#pragma once

#include "copula/vine/spanning.hpp"
#include "copula/vine/vine.hpp"
#include "dependence/measure.hpp"

namespace causant::copula {

struct VinePlan {
  // Its first trees, if they are given.
  Structure given;
  std::size_t trees;
  // Whether to stop before the first tree that does not lower the BIC.
  bool stops_early = false;
  TreeShape shape = TreeShape::any;
  // What weighs the edges; null for Kendall's τ.
  std::unique_ptr<Measure> measure = nullptr;
  // These are made a vine of their own, so that they can be drawn first.
  Variables leading = {};
  // Edges that touch one of these variables are independent.
  Variables covariates = {};
};

JointPtr select_vine(std::vector<Levels> slots, const RowWeights& weights,
                     std::span<const std::string> names, const VinePlan& plan,
                     const FitRules& rules, const Context& context, Result& notes);

// The data of an edge, among the levels of all slots.
PairData edge_data(const Structure& structure, std::size_t edge, const std::vector<Levels>& slots,
                   const RowWeights& weights);
// Fills the slots that one tree's edges put out.
void propagate(const Structure& structure, std::size_t tree, std::span<const PairFit> pairs,
               const RowWeights& weights, std::vector<Levels>& slots, const Context& context);

}  // namespace causant::copula
