#include "kernel/line.hpp"

#include <cmath>

#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/line.cpp"
#include <hwy/foreach_target.h>

#include "numeric/prefix_tree-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE {

// With the rows in x's order, a and b their summed distances, and L_i = Σ_{j<i} |y_i - y_j|:
// Σ |x_i - x_j| |y_i - y_j| = 2 Σ x_i (2 L_i - b_i), and centring adds (ΣaΣb / n - 2 Σ a_i b_i) /
// n.
double sweep(const Line& x, const Line& y, std::span<const Row> positions, const Context& context) {
  constexpr std::size_t kAhead = 16;
  const std::size_t n = positions.size();
  PositionCounter counter(n - 1);
  PrefixTree<double> sums(n - 1);
  double earlier = 0;
  long double products = 0;
  long double cross_distances = 0;
  for (std::size_t i = 0; i < n; ++i) {
    if (i % 65536 == 0) context.check_cancel();
    const Row coming = positions[std::min(i + kAhead, n - 1)];
    sums.prefetch(coming);
    __builtin_prefetch(&y.points[coming]);
    const Row position = positions[i];
    const Line::Point point = y.points[position];
    const double balance = 2.0 * counter.count_before(position) - static_cast<std::int64_t>(i);
    const double to_earlier = point.number * balance - (2 * sums.sum_before(position) - earlier);
    products += x.points[i].number * (2 * to_earlier - point.distances);
    cross_distances += x.points[i].distances * point.distances;
    counter.mark(position);
    sums.add(position, point.number);
    earlier += point.number;
  }
  return static_cast<double>(2 * products + (x.total * y.total / n - 2 * cross_distances) / n);
}

}  // namespace causant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace causant {

Line::Line(std::span<const double> sorted, Array<Row> rows)
    : points(sorted.size()), order(std::move(rows)), positions(reversed(order)) {
  const std::size_t n = sorted.size();
  // Sums of order n² cancel to order n. Rounding the numbers to the last bit of Σ|x| makes every
  // partial sum exact, and moves the result far less than rounding those sums would.
  const double grid = 3 / exact_scale_for(sum(sorted.subspan(n / 2)) - sum(sorted.first(n / 2)));
  double all = 0;
  for (std::size_t k = 0; k < n; ++k) all += points[k].number = (sorted[k] + grid) - grid;
  double before = 0;
  long double squares = 0;
  long double distances = 0;
  long double squared_distances = 0;
  for (std::int64_t k = 0; Line::Point & point : points) {
    const long double number = point.number;
    const long double to_all =
        number * (2 * k++ - static_cast<std::int64_t>(n)) + (all - 2 * before);
    point.distances = static_cast<double>(to_all);
    before += point.number;
    squares += number * number;
    distances += to_all;
    squared_distances += to_all * to_all;
  }
  total = distances;
  squared_norm = static_cast<double>(2 * (n * squares - static_cast<long double>(all) * all) +
                                     (total * total / n - 2 * squared_distances) / n);
}

Array<double> Line::centred_diagonal() const {
  const double n = points.size();
  const double mean = static_cast<double>(total) / n / n;
  Array<double> diagonal(points.size());
  for (std::size_t k = 0; k < points.size(); ++k)
    diagonal[order[k]] = points[k].distances * (2 / n) - mean;
  return diagonal;
}

double inner_product(const Line& x, const Line& y, Pairing pairing, const Context& context) {
  Array<Row> positions(x.order.size());
  for (std::size_t k = 0; k < positions.size(); ++k)
    positions[k] = y.positions[partner(pairing, x.order[k])];
  return CAUSANT_DISPATCH(sweep)(x, y, positions, context);
}

// For centred φ, -Σ |x_i - x_j| φ_i φ_j = 2 ∫ (Σ_{x_i < t} φ_i)² dt.
double inner_product(const Line& x, ConstView y, Pairing pairing, const Context& context) {
  double integral = 0;
  for (std::size_t j = 0; j < y.columns; ++j) {
    context.check_cancel();
    double running = 0;
    for (std::size_t k = 0; k + 1 < y.rows; ++k) {
      running += y(partner(pairing, x.order[k]), j);
      integral += running * running * (x.points[k + 1].number - x.points[k].number);
    }
  }
  return 2 * integral;
}

}  // namespace causant
#endif
