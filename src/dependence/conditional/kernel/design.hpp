// The terms of one variable's regressions: those of the set, and some of its own.
#pragma once

#include "dependence/conditional/kernel/plane_wave.hpp"

namespace causant {

// Centred columns to regress, and their sums of products with a design's terms.
struct Targets {
  Matrix values;
  RidgeTargets moments;

  // The one target Σ weights[k] values[k].
  Targets combined(std::span<const double> weights) const;
};

// Terms beyond the set's.
struct ExtraTerms {
  // Pairs of the set's terms to multiply.
  std::vector<std::pair<std::size_t, std::size_t>> products;
  // Then `waves` functions of these coordinates.
  Array<double> coordinates;
  std::size_t waves = 0;
  // Then the terms of the plane wave of this frequency.
  std::vector<double> frequency;

  std::size_t size() const { return products.size() + waves + plane_wave_terms(frequency.size()); }
};

class Design {
 public:
  Design(const SetBasis& basis, const Context& context);

  std::size_t size() const { return means_.size(); }
  // The centred sums of products of the terms.
  const Matrix& gram() const { return gram_; }

  Targets targets(Matrix centred) const;
  // Also extends the moments of `targets`.
  void add(ExtraTerms terms, Targets& targets);
  // Calls visit(begin, fitted) with the centred terms times the coefficients, for each block of
  // rows, from any thread.
  using VisitFitted = std::function<void(std::size_t, ConstView)>;
  void for_each_fitted(ConstView coefficients, const VisitFitted& visit) const;

 private:
  // Calls visit(share, begin, block) for each block of rows. A share's blocks come in order.
  using Visit = std::function<void(std::size_t, std::size_t, ConstView)>;
  void for_each_block(const Visit& visit) const;
  // The total of what add(begin, block, sums) adds to a matrix with a row for each term.
  using AddProducts = std::function<void(std::size_t, ConstView, View)>;
  Matrix sum_products(std::size_t columns, const AddProducts& add) const;
  void fill(std::size_t begin, View block) const;

  const SetBasis& basis_;
  const Context& context_;
  std::size_t share_rows_;
  std::vector<ExtraTerms> extras_;
  std::vector<double> means_;
  Matrix gram_;
};

}  // namespace causant
