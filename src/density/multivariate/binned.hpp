// Sums of Gaussian kernels on a grid, in one or two dimensions.
//
// Each point is spread over the knots by a cubic B-spline, the knots are convolved by FFT, and a
// query is read off by the same spline. The kernel undoes the blur of both splines, which leaves an
// error that falls as the fourth power of the knots' spacing. A few strays that would stretch a
// large grid stay off it, and are summed exactly.
#pragma once

#include "density/multivariate/distribution.hpp"

namespace causant::density {

// Points and queries are in bandwidths. The kernel is exp(-½ distance²).
class BinnedKernels {
 public:
  static constexpr double kMostKnots = 1 << 24;

  // Chooses the grid, and does no more.
  explicit BinnedKernels(ConstView points);
  double knots() const { return axes_[0].knots * axes_[1].knots; }
  double bytes() const { return 3 * 8 * knots(); }
  // For no more than the most knots.
  void fill(ConstView points, const Context& context);

  std::vector<std::int64_t> shape() const;
  void log_sums(ConstView queries, std::span<double> out, const Context& context) const;

 private:
  struct Axis {
    double first = 0;
    double knots = 1;
    // Points beyond these are strays. An end with none is infinite.
    double low = -HUGE_VAL;
    double high = HUGE_VAL;
  };
  // The first of the four knots on each axis around a point, and their weights.
  struct Stencil;

  void span(std::size_t axis, double low, double high);
  void leave_strays(ConstView points);
  // Whether no stray can be within `distance` of the row.
  bool is_inside(ConstView rows, std::size_t i, double distance) const;
  // False outside the grid.
  bool locate(ConstView rows, std::size_t i, Stencil& stencil) const;
  void smooth(ConstView core, const Context& context);
  Array<Row> rim_of(ConstView core) const;

  std::size_t width_;
  double knots_per_bandwidth_;
  Axis axes_[2];
  Matrix heights_;
  // Below this a height is too rough for its logarithm, and the sum is taken over the rim: the
  // points within two or three bandwidths of empty space, which alone matter so far out.
  double least_height_ = 0;
  Matrix rim_;  // With the strays.
  Matrix strays_;
};

}  // namespace causant::density
