#include "dependence/information/neighbour_information.hpp"

#include <array>
#include <cmath>

#include "base/parallel.hpp"
#include "dependence/information/coordinates.hpp"
#include "numeric/neighbour_scan.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

constexpr std::size_t kBlockRows = 512;

// The radius strictly inside the k-th neighbour. Distances that differ from its own by rounding
// alone, as on a lattice, are ties. No box reaches another label.
double inner_radius(double kth) { return std::min(kth, kLabelDistance) * (1 - 1e-9); }

// A scan costs the same for each row of the data; a tree, for each neighbour, and more with each
// column.
bool is_scan_quicker(double rows, double columns, double neighbours) {
  return rows < 40 * (neighbours + 8) * std::pow(std::max(1.0, 2 * columns - 3), 1.5);
}

void place(ConstView source, Pairing pairing, View target) {
  for (std::size_t j = 0; j < source.columns; ++j) {
    for (std::size_t i = 0; i < source.rows; ++i) target(i, j) = source(partner(pairing, i), j);
  }
}

// Widens `distances` from `row` by one or more columns.
void widen_by(ConstView columns, std::size_t row, std::span<const double> distances,
              std::span<double> widened) {
  for (std::size_t j = 0; j < columns.columns; ++j)
    widen_distances(j == 0 ? distances : widened, columns.column(j), columns(row, j), widened);
}

}  // namespace

NeighbourInformation::NeighbourInformation(ConstView x, ConstView y, ConstView z,
                                           std::size_t neighbours, const Context& context)
    : y_(y),
      z_width_(z.columns),
      xz_(scan_length(x.rows), x.columns + z.columns, HUGE_VAL),
      neighbours_(neighbours),
      digammas_(x.rows + 1, 0.0) {
  const View z_part = xz_.view().column_range(x.columns, xz_.columns());
  place(x, {}, xz_);
  place(z, {}, z_part);
  long double harmonic = 0;
  for (std::size_t m = 2; m <= x.rows; ++m) digammas_[m] = harmonic += 1.0 / (m - 1.0);
  if (is_scan_quicker(x.rows, xz_.columns() + y.columns, neighbours)) return;
  in_xz_.emplace(xz_.view().row_range(0, x.rows), context);
  in_z_.emplace(z_part.row_range(0, x.rows), context);
}

double NeighbourInformation::estimate(const Context& context) const {
  return estimates(std::array{Pairing()}, context)[0];
}

std::vector<double> NeighbourInformation::estimates(std::span<const Pairing> pairings,
                                                    const Context& context) const {
  if (!in_xz_) return by_scanning(pairings, context);
  std::vector<double> found(pairings.size());
  for (std::size_t k = 0; k < found.size(); ++k) found[k] = by_tree(pairings[k], context);
  return found;
}

// A row's distances in x and z serve every pairing.
std::vector<double> NeighbourInformation::by_scanning(std::span<const Pairing> pairings,
                                                      const Context& context) const {
  const std::size_t n = y_.rows;
  const std::size_t x_width = xz_.columns() - z_width_;
  std::vector<Matrix> paired(pairings.size(), Matrix(xz_.rows(), y_.columns, HUGE_VAL));
  for (std::size_t k = 0; k < paired.size(); ++k) place(y_, pairings[k], paired[k]);
  Matrix terms(n, pairings.size());
  parallel_blocks(context, n, kBlockRows, [&](std::size_t begin, std::size_t end) {
    Matrix distances(xz_.rows(), 5, 0.0);
    const auto [none, z, xz, yz, xyz] =
        std::array{distances.column(0), distances.column(1), distances.column(2),
                   distances.column(3), distances.column(4)};
    double kth = 0;
    for (std::size_t row = begin; row < end; ++row) {
      context.check_cancel();
      widen_by(xz_.view().column_range(x_width, xz_.columns()), row, none, z);
      widen_by(xz_.view().column_range(0, x_width), row, z, xz);
      for (std::size_t k = 0; k < paired.size(); ++k) {
        widen_by(paired[k], row, z, yz);
        widen_by(paired[k], row, xz, xyz);
        kth = kth_distance(xyz, neighbours_ + 1, kth, xz_.columns() + y_.columns);
        const double radius = inner_radius(kth);
        terms(row, k) = term(count_at_most(xyz, radius), z_width_ ? count_at_most(z, radius) : n,
                             count_at_most(xz, radius), count_at_most(yz, radius));
      }
    }
  });
  std::vector<double> found(pairings.size());
  for (std::size_t k = 0; k < found.size(); ++k) found[k] = sum(terms.column(k)) / n;
  return found;
}

double NeighbourInformation::by_tree(Pairing pairing, const Context& context) const {
  const std::size_t n = y_.rows;
  const std::size_t x_width = xz_.columns() - z_width_;
  // In the order x, z, y, so that each margin's columns are adjacent.
  Matrix joint(n, xz_.columns() + y_.columns);
  place(xz_.view().row_range(0, n), {}, joint);
  place(y_, pairing, joint.view().column_range(xz_.columns(), joint.columns()));
  const NeighbourTree tree(joint, context);
  const BallCounter in_yz(joint.view().column_range(x_width, joint.columns()), context);
  Array<double> terms(n);
  parallel_blocks(context, n, kBlockRows, [&](std::size_t begin, std::size_t end) {
    NeighbourTree::Stack stack;
    std::vector<Neighbour> nearest(neighbours_ + 1);
    for (std::size_t position = begin; position < end; ++position) {
      context.check_cancel();
      const double* point = tree.point(position);
      tree.find_nearest(point, nearest, stack);
      const double radius = inner_radius(nearest[0].distance);
      std::size_t inside = 0;
      for (const Neighbour& each : nearest) inside += each.distance <= radius;
      if (radius == 0) inside = tree.count_within(point, 0, stack);
      terms[position] = term(inside, in_z_->count_within(point + x_width, radius, stack),
                             in_xz_->count_within(point, radius, stack),
                             in_yz.count_within(point + x_width, radius, stack));
    }
  });
  return sum(terms) / n;
}

}  // namespace causant
