// What the measures that are inner products of centred Gram matrices share.
#pragma once

#include "dependence/measure.hpp"
#include "dependence/null/quadratic.hpp"

namespace causant {

struct GramVariable final : Variable {
  CentredGram gram;
  QuadraticMargin margin;
  // The Gram matrix in the data's own units is 2^exponent times `gram`.
  int exponent = 0;
  Result notes;

  // The margin is worked out if the Gram matrix has its diagonal.
  GramVariable(CentredGram centred, const Table& variable);

  const Matrix* features() const override { return gram.factor(); }
  double bytes() const override;
  void describe(Result& details) const override;
};

// What a Gram matrix must know for the purpose.
Detail detail_for(Purpose purpose, bool is_unbiased);

class GramPair : public Pair {
 public:
  // With `is_unbiased` the score is the unbiased statistic.
  GramPair(const Variable& x, const Variable& y, const ConstView* cross, bool is_unbiased,
           const Context& context);

  double effect() const override;
  double score() const override { return normalised(is_unbiased_ ? unbiased_ : sum_); }
  std::vector<double> scores(std::span<const Pairing> pairings,
                             const Context& context) const override;
  std::size_t batch_size() const override;

  Tail analytic_tail() const override { return null_.tail(standardised()); }
  bool analytic_holds() const override { return null_.holds(); }
  double tail_bound() const override;
  std::optional<double> corrected_correlation() const override {
    return null_.correlation(unbiased_);
  }

 protected:
  // Over the product of the two norms.
  double normalised(double product) const;

  const GramVariable& x_;
  const GramVariable& y_;
  bool is_unbiased_;
  QuadraticNull null_;
  double sum_;       // Σ A_ij B_ij
  double unbiased_;  // 0 without margins.

 private:
  double standardised() const;
};

}  // namespace causant
