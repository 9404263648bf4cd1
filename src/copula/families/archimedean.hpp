// C(u, v) = ψ(φ(u) + φ(v)), where ψ inverts the generator φ. Everything is in logarithms, since
// φ spans thousands of orders of magnitude at strong dependence.
#pragma once

#include "copula/pair/pair_copula.hpp"

namespace causant::copula {

class Archimedean : public PairCopula {
 public:
  struct Forward {
    Batch log_value;  // log φ(u)
    Batch log_slope;  // log -φ'(u)
  };
  struct Backward {
    Batch log_slope;  // log -ψ'(s)
    Batch bend;       // -s ψ''(s) / ψ'(s)
  };

  virtual Forward forward(const Batch& u) const = 0;
  virtual Backward backward(const Batch& log_s) const = 0;
  // ψ(s)
  virtual Batch level(const Batch& log_s) const = 0;

  void compute(const Batch& u, const Batch& v, const Wanted& wanted) const override;
  Batch solve(Given side, const Batch& given, const Batch& p) const override;
  double tau() const override;
};

}  // namespace causant::copula
