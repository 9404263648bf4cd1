#include "density/multivariate/binned.hpp"

#include "base/parallel.hpp"
#include "density/multivariate/kernel_sums.hpp"
#include "density/multivariate/row_math.hpp"
#include "numeric/convolution.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant::density {
namespace {

// In bandwidths: how far the grid reaches beyond the points, and the kernel beyond its centre.
constexpr double kMargin = 7;
constexpr double kReach = 8;
// Heights are trusted down to that of one kernel this far away, and to this share of the peak.
constexpr double kTrustedDistance = 6;
constexpr double kTrustedShare = 1e-12;
constexpr std::size_t kRimDepth = 2;
// A larger grid leaves off, at each end that this shortens by enough bandwidths, one point in so
// many, up to a limit.
constexpr double kFewKnots = 1 << 18;
constexpr double kWorthLeaving = 32;
constexpr std::size_t kPointsPerStray = 400;
constexpr std::size_t kMostStrays = 500;

// The splines' transform is sinc⁸(ω/2) = exp(-ω²/3 - ω⁴/360 - ...). Less variance undoes the first
// term, and a Hermite polynomial the second.
Array<double> sharpened_kernel(double deviation) {
  const double variance = deviation * deviation - 2.0 / 3;
  Array<double> kernel(static_cast<std::size_t>(kReach * deviation) + 1);
  for (std::size_t k = 0; k < kernel.size(); ++k) {
    const double square = k * k / variance;
    const double hermite = square * square - 6 * square + 3;
    kernel[k] = deviation / std::sqrt(variance) * std::exp(-square / 2) *
                (1 + hermite / (360 * variance * variance));
  }
  return kernel;
}

// Columns go end to end, with gaps, so that one transform serves many. Empty ones are left out.
void convolve_columns(Matrix& grid, std::span<const double> kernel, const Context& context) {
  constexpr std::size_t kUsualLength = 1 << 14;
  Positions occupied;
  for (std::size_t j = 0; j < grid.columns(); ++j) {
    if (largest_magnitude(grid.column(j)) > 0) occupied.push_back(j);
  }
  const std::size_t pitch = grid.rows() + kernel.size();
  const std::size_t together = std::max<std::size_t>(1, (kUsualLength - kernel.size()) / pitch);
  parallel_blocks(context, occupied.size(), together, [&](std::size_t begin, std::size_t end) {
    Array<double> line((end - begin) * pitch, 0.0);
    for (std::size_t k = begin; k < end; ++k)
      std::ranges::copy(grid.column(occupied[k]), &line[(k - begin) * pitch]);
    line = convolve(line, kernel);
    for (std::size_t k = begin; k < end; ++k)
      std::copy_n(&line[(k - begin) * pitch], grid.rows(), &grid(0, occupied[k]));
  });
}

// Keeps a cell's 1 only if the cells within the rim's depth along its column have theirs.
Matrix eroded(const Matrix& cells) {
  Matrix inner(cells.rows(), cells.columns(), 0.0);
  for (std::size_t j = 0; j < cells.columns(); ++j) {
    for (std::size_t i = kRimDepth; i + kRimDepth < cells.rows(); ++i)
      inner(i, j) = std::ranges::min(cells.column(j).subspan(i - kRimDepth, 2 * kRimDepth + 1));
  }
  return inner;
}

}  // namespace

struct BinnedKernels::Stencil {
  std::size_t first[2] = {0, 0};
  double weights[2][4] = {{}, {1}};
};

BinnedKernels::BinnedKernels(ConstView points)
    : width_(points.columns), knots_per_bandwidth_(width_ == 1 ? 16 : 4) {
  for (std::size_t j = 0; j < width_; ++j) {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (const double value : points.column(j)) {
      low = std::min(low, value);
      high = std::max(high, value);
    }
    span(j, low, high);
  }
  if (knots() > kFewKnots) leave_strays(points);
}

void BinnedKernels::span(std::size_t axis, double low, double high) {
  axes_[axis].first = low - kMargin;
  axes_[axis].knots = std::ceil((high - low + 2 * kMargin) * knots_per_bandwidth_) + 1;
}

void BinnedKernels::leave_strays(ConstView points) {
  const std::size_t count = std::min(kMostStrays, points.rows / kPointsPerStray);
  for (std::size_t j = 0; j < width_; ++j) {
    Array<double> sorted(points.column(j).begin(), points.column(j).end());
    sort_values(sorted);
    Axis& axis = axes_[j];
    if (sorted[count] - sorted.front() > kWorthLeaving) axis.low = sorted[count];
    if (sorted.back() - sorted.rbegin()[count] > kWorthLeaving) axis.high = sorted.rbegin()[count];
    span(j, std::max(sorted.front(), axis.low), std::min(sorted.back(), axis.high));
  }
}

inline bool BinnedKernels::is_inside(ConstView rows, std::size_t i, double distance) const {
  for (std::size_t j = 0; j < width_; ++j) {
    if (rows(i, j) < axes_[j].low + distance || rows(i, j) > axes_[j].high - distance) return false;
  }
  return true;
}

std::vector<std::int64_t> BinnedKernels::shape() const {
  std::vector<std::int64_t> sizes(width_);
  for (std::size_t j = 0; j < width_; ++j) sizes[j] = std::llround(axes_[j].knots);
  return sizes;
}

inline bool BinnedKernels::locate(ConstView rows, std::size_t i, Stencil& stencil) const {
  for (std::size_t j = 0; j < width_; ++j) {
    const double position = (rows(i, j) - axes_[j].first) * knots_per_bandwidth_;
    if (!(position >= 1 && position < axes_[j].knots - 2)) return false;
    const auto knot = static_cast<std::int32_t>(position);
    const double t = position - knot;
    const double s = 1 - t;
    stencil.first[j] = knot - 1;
    stencil.weights[j][0] = s * s * s * (1 / 6.0);
    stencil.weights[j][1] = 2 / 3.0 - t * t * (1 - t / 2);
    stencil.weights[j][2] = 2 / 3.0 - s * s * (1 - s / 2);
    stencil.weights[j][3] = t * t * t * (1 / 6.0);
  }
  return true;
}

void BinnedKernels::fill(ConstView points, const Context& context) {
  Array<Row> inside, strays;
  inside.reserve(points.rows);
  for (std::size_t i = 0; i < points.rows; ++i)
    (is_inside(points, i, 0) ? inside : strays).push_back(i);
  const Matrix gathered = strays.empty() ? Matrix() : gather_rows(points, inside);
  const ConstView core = strays.empty() ? points : gathered.view();
  smooth(core, context);
  strays_ = gather_rows(points, strays);
  Array<Row> rim = std::move(strays);
  for (const Row row : rim_of(core)) rim.push_back(inside[row]);
  rim_ = gather_rows(points, rim);
}

void BinnedKernels::smooth(ConstView core, const Context& context) {
  heights_ = Matrix(std::llround(axes_[0].knots), std::llround(axes_[1].knots), 0.0);
  const std::size_t across = width_ == 1 ? 1 : 4;
  Stencil stencil;
  for (std::size_t i = 0; i < core.rows; ++i) {
    if (i % 65536 == 0) context.check_cancel();
    if (!locate(core, i, stencil)) fail(Status::numerical, "a row lies outside the kernels' grid");
    for (std::size_t b = 0; b < across; ++b) {
      double* knots = &heights_(stencil.first[0], stencil.first[1] + b);
      for (std::size_t a = 0; a < 4; ++a) knots[a] += stencil.weights[0][a] * stencil.weights[1][b];
    }
  }
  const Array<double> kernel = sharpened_kernel(knots_per_bandwidth_);
  for (std::size_t j = 0; j < width_; ++j) {
    convolve_columns(heights_, kernel, context);
    if (width_ == 2) heights_ = transposed(heights_);
  }
  least_height_ = std::max(std::exp(-kTrustedDistance * kTrustedDistance / 2),
                           kTrustedShare * largest_magnitude(heights_.cells()));
}

// By cells one bandwidth wide.
Array<Row> BinnedKernels::rim_of(ConstView core) const {
  const auto cells_along = [&](std::size_t j) {
    return static_cast<std::size_t>(axes_[j].knots / knots_per_bandwidth_) + 1;
  };
  Matrix inner(cells_along(0), cells_along(1), 0.0);
  const auto cell_of = [&](std::size_t i) -> double& {
    return inner(static_cast<Row>(core(i, 0) - axes_[0].first),
                 width_ == 1 ? 0 : static_cast<Row>(core(i, 1) - axes_[1].first));
  };
  for (std::size_t i = 0; i < core.rows; ++i) cell_of(i) = 1;
  inner = eroded(inner);
  if (width_ == 2) inner = transposed(eroded(transposed(inner)));
  Array<Row> rim;
  for (std::size_t i = 0; i < core.rows; ++i) {
    if (cell_of(i) == 0) rim.push_back(i);
  }
  return rim;
}

void BinnedKernels::log_sums(ConstView queries, std::span<double> out,
                             const Context& context) const {
  const std::size_t across = width_ == 1 ? 1 : 4;
  Array<Row> far, near_strays;
  Stencil stencil;
  for (std::size_t i = 0; i < queries.rows; ++i) {
    double height = 0;
    if (locate(queries, i, stencil)) {
      double sums[4] = {};
      for (std::size_t b = 0; b < across; ++b) {
        const double* knots = &heights_.view()(stencil.first[0], stencil.first[1] + b);
        for (std::size_t a = 0; a < 4; ++a) sums[a] += knots[a] * stencil.weights[1][b];
      }
      for (std::size_t a = 0; a < 4; ++a) height += sums[a] * stencil.weights[0][a];
    }
    out[i] = height;
    if (height < least_height_) {
      far.push_back(i);
    } else if (strays_.rows() > 0 && !is_inside(queries, i, kReach)) {
      near_strays.push_back(i);
    }
  }
  const auto exact_logs = [&](ConstView points, std::span<const Row> chosen) {
    Array<double> logs(chosen.size());
    if (!chosen.empty()) log_kernel_sums(points, gather_rows(queries, chosen), logs, context);
    return logs;
  };
  const Array<double> of_strays = exact_logs(strays_, near_strays);
  for (std::size_t k = 0; k < of_strays.size(); ++k) out[near_strays[k]] += std::exp(of_strays[k]);
  take_logs(out);
  const Array<double> of_rim = exact_logs(rim_, far);
  for (std::size_t k = 0; k < far.size(); ++k) out[far[k]] = of_rim[k];
}

}  // namespace causant::density
