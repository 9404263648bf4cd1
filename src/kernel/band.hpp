// The Gaussian kernel of a scalar as a banded factor, whatever the tails and the number of rows.
// A Gaussian is the convolution of two narrower ones, and the trapezoid rule gives that integral to
// 1e-11 on a grid of step 0.42 bandwidths: k(x, y) = Σ ψ_g(x) ψ_g(y) with ψ_g(x) ∝ exp(-(x - g)²).
// Each row touches 24 nodes, and empty stretches of the grid are cut out.
#pragma once

#include "base/context.hpp"
#include "kernel/pairing.hpp"
#include "numeric/matrix.hpp"

namespace causant {

struct Band {
  static constexpr std::size_t kWidth = 24;
  static constexpr double kStep = 0.42;

  struct Place {
    double offset;      // In steps, from the first node.
    std::size_t first;  // The first node that the row touches.
  };
  Array<Place> places;
  Array<Row> order;     // The rows by increasing number.
  Array<double> means;  // Of ψ_g over the rows, for each node.

  // `sorted` holds the numbers of the rows `order`.
  Band(std::span<const double> sorted, Array<Row> rows, double bandwidth);

  // How many nodes such a band would have, to within a few for each stretch.
  static double node_count(std::span<const double> sorted, double bandwidth);

  // The diagonal of the centred Gram matrix.
  Array<double> centred_diagonal() const;
};

// The inner product of the two centred Gram matrices.
double inner_product(const Band& x, const Band& y, Pairing pairing, const Context& context);
// The same, with y given by its centred factor.
double inner_product(const Band& x, ConstView y, Pairing pairing, const Context& context);

}  // namespace causant
