// Sums of Gaussian kernels on a grid, in one or two dimensions.
//
// Each point is spread over the knots by a cubic B-spline, the knots are convolved by FFT, and a
// query is read off by the same spline. The kernel undoes the blur of both splines, which leaves an
// error that falls as the fourth power of the knots' spacing.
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
  };
  // The first of the four knots on each axis around a point, and their weights.
  struct Stencil;

  // False outside the grid.
  bool locate(ConstView rows, std::size_t i, Stencil& stencil) const;
  void find_rim(ConstView points);

  std::size_t width_;
  double knots_per_bandwidth_;
  Axis axes_[2];
  Matrix heights_;
  // Below this a height is too rough for its logarithm, and the sum is taken over the rim: the
  // points within two or three bandwidths of empty space, which alone matter so far out.
  double least_height_ = 0;
  Matrix rim_;
};

// The exact log of the sum at each query.
void log_kernel_sums(ConstView points, ConstView queries, std::span<double> out,
                     const Context& context);

}  // namespace causant::density
