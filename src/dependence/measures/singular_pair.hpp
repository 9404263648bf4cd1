// A measure that is a function of the singular values of two variables' cross product.
#pragma once

#include <functional>

#include "dependence/measure.hpp"

namespace causant {

class SingularPair final : public Pair {
 public:
  struct Formula {
    // From the squared singular values, largest first. There is at least one.
    std::function<double(std::span<const double> squares)> value;
    // From the value, and rising with it.
    std::function<double(double value)> effect;
  };

  // Both variables have features.
  SingularPair(const Variable& x, const Variable& y, const ConstView* cross, Formula formula,
               const Context& context);

  double value() const override { return value_; }
  double effect() const override { return formula_.effect(value_); }
  double score() const override { return effect(); }
  double score_rounding() const override { return 0; }
  std::vector<double> scores(std::span<const Pairing> pairings,
                             const Context& context) const override;

  // The largest singular value, as both value and effect.
  static Formula largest();

 private:
  double value_of(ConstView cross) const;

  ConstView x_;
  ConstView y_;
  Formula formula_;
  double value_;
};

}  // namespace causant
