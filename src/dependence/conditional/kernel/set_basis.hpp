// The terms on which every target is regressed for one conditioning set: the features of a sum of
// kernels, one for each column and each small group of columns. They are computed block by block
// whenever they are needed, and only their sums of products are kept.
#pragma once

#include "dependence/conditional/kernel/column_basis.hpp"
#include "dependence/conditional/kernel/interactions.hpp"
#include "learn/ridge.hpp"
#include "numeric/moments.hpp"

namespace causant {

struct BasisSize {
  // About how many terms there are. Every column gets some, however small this is.
  std::size_t terms;
  // How many more are random Fourier features of the joint Gaussian kernel.
  std::size_t random_features;
  // Whether a regression adds all the terms that might help, or only those it plainly needs.
  bool is_thorough = false;
};

// In order: the numeric columns as they are, their products in pairs, each column's functions,
// products of those, and the random features.
class SetBasis {
 public:
  SetBasis(ColumnBases columns, BasisSize size, const Context& context);

  std::size_t rows() const { return columns_.front()->rows(); }
  std::size_t size() const { return moments_.means.size(); }
  void fill(std::size_t begin, View block) const;

  const ColumnBases& columns() const { return columns_; }
  // The columns of the linear terms.
  const ColumnBases& numeric() const { return numeric_; }
  // The products of the linear terms a and b <= a follow them, unless there are too many.
  std::size_t quadratic_terms() const { return quadratic_terms_; }
  const std::vector<MainEffect>& main_effects() const { return main_effects_; }
  const std::vector<Interaction>& interactions() const { return interactions_; }
  std::size_t first_interaction() const { return first_interaction_; }
  // Whether the terms span every function of the columns.
  bool is_complete() const;
  bool is_thorough() const { return is_thorough_; }

  const Moments& moments() const { return moments_; }
  // The ridge at the prior that no target has yet informed.
  const Ridge& pilot() const { return pilot_; }
  std::size_t bytes() const;

 private:
  void add_polynomial(std::size_t budget, RidgePrior& prior);
  void add_main_effects(std::size_t budget, RidgePrior& prior);
  void add_interactions(std::size_t budget, RidgePrior& prior);
  void add_random_features(std::size_t count, RidgePrior& prior, const Context& context);

  ColumnBases columns_;
  bool is_thorough_;
  ColumnBases numeric_;
  std::size_t quadratic_terms_ = 0;
  std::vector<MainEffect> main_effects_;
  std::vector<Interaction> interactions_;
  std::size_t first_interaction_ = 0;
  Matrix frequencies_;  // Earlier terms by random features, in half turns.
  std::vector<double> phases_;
  Moments moments_;
  Ridge pilot_;
};

}  // namespace causant
