// The kernel -|a - b| of a scalar, whose sums take n log n steps once the numbers are sorted.
#pragma once

#include "base/context.hpp"
#include "kernel/pairing.hpp"
#include "numeric/matrix.hpp"

namespace causant {

struct Line {
  struct Point {
    double number;
    double distances;  // To all the others, summed.
  };
  Array<Point> points;  // In increasing order.
  Array<Row> order;     // The row at each position.
  Array<Row> positions;
  long double total = 0;    // Of all n² distances.
  double squared_norm = 0;  // Of the centred Gram matrix.

  // `sorted` holds the numbers of the rows `order`, less their median.
  Line(std::span<const double> sorted, Array<Row> rows);

  // The diagonal of the centred Gram matrix.
  Array<double> centred_diagonal() const;
};

// The inner product of the two centred Gram matrices.
double inner_product(const Line& x, const Line& y, Pairing pairing, const Context& context);
// The same, with y given by its centred factor.
double inner_product(const Line& x, ConstView y, Pairing pairing, const Context& context);

}  // namespace causant
