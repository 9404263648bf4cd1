#include "dependence/measures/singular_pair.hpp"

#include <cmath>

#include "kernel/centred_gram.hpp"
#include "numeric/blas.hpp"
#include "numeric/lapack.hpp"

namespace causant {

SingularPair::SingularPair(const Variable& x, const Variable& y, const ConstView* cross,
                           Formula formula, const Context& context)
    : x_(*x.features()),
      y_(*y.features()),
      formula_(std::move(formula)),
      value_(cross ? value_of(*cross) : value_of(paired_cross_product(x_, y_, {}, context))) {}

double SingularPair::value_of(ConstView cross) const {
  if (cross.rows * cross.columns == 0) return 0;
  std::vector<double> squares = symmetric_eigenvalues(
      cross.rows >= cross.columns ? cross_product(cross) : cross_product(transposed(cross)));
  for (double& square : squares) square = std::max(square, 0.0);
  return formula_.value(squares);
}

std::vector<double> SingularPair::scores(std::span<const Pairing> pairings,
                                         const Context& context) const {
  std::vector<double> scores;
  for (const Pairing pairing : pairings)
    scores.push_back(formula_.effect(value_of(paired_cross_product(x_, y_, pairing, context))));
  return scores;
}

SingularPair::Formula SingularPair::largest() {
  return {[](std::span<const double> squares) { return std::sqrt(std::min(squares[0], 1.0)); },
          [](double value) { return value; }};
}

}  // namespace causant
