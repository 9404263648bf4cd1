#include "dependence/conditional/kernel/plane_wave.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "numeric/narrow_products.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

// In half turns. For standardised columns a peak of the periodogram is about this wide.
constexpr double kSpacing = 0.41;

struct LatticePoint {
  std::vector<double> frequency;
  int squared_length = 0;  // In spacings.
};
using Lattice = std::vector<LatticePoint>;

// The points of a ball, with one of each opposite pair. The origin is first.
Lattice half_ball(std::size_t width, int squared_radius) {
  Lattice points(1);
  const int reach = static_cast<int>(std::sqrt(squared_radius));
  for (std::size_t j = 0; j < width; ++j) {
    Lattice longer;
    for (const LatticePoint& point : points) {
      for (int k = point.squared_length == 0 ? 0 : -reach; k <= reach; ++k) {
        if (point.squared_length + k * k > squared_radius) continue;
        longer.push_back({point.frequency, point.squared_length + k * k});
        longer.back().frequency.push_back(k * kSpacing);
      }
    }
    points = std::move(longer);
  }
  return points;
}

// The largest that keeps the half ball of `width` columns within 90 points; 0 if none is worth it.
int squared_radius_for(std::size_t width) {
  constexpr int kByWidth[] = {0, 16, 16, 12, 5, 3, 2, 2, 2, 2};
  return width < std::size(kByWidth) ? kByWidth[width] : 0;
}

// The cosine and the sine of the angles that the columns from `first` make with `frequency`.
void fill_phases(const SetBasis& basis, std::size_t first, std::span<const double> frequency,
                 std::size_t begin, View pair) {
  const std::span<double> angles = pair.column(0);
  std::ranges::fill(angles, 0.0);
  for (std::size_t j = 0; j < frequency.size(); ++j) {
    if (frequency[j] == 0) continue;
    add_scaled(basis.numeric()[first + j]->standardised().subspan(begin), frequency[j], angles);
  }
  std::ranges::copy(angles, pair.column(1).begin());
  cosines_of_half_turns(pair.column(0), 0, 1);
  cosines_of_half_turns(pair.column(1), -0.5, 1);
}

// Sums of residual · (cos, sin) of each head · (cos, sin) of each tail. By the addition formulas
// this one product holds the periodogram at every head joined to every tail.
Matrix joint_sums(const SetBasis& basis, const Lattice& heads, const Lattice& tails,
                  std::span<const double> residuals, const Context& context) {
  constexpr std::size_t kBlockRows = 200;
  Matrix sums(2 * heads.size(), 2 * tails.size(), 0.0);
  Matrix storage(kBlockRows, sums.rows() + sums.columns());
  for (std::size_t begin = 0; begin < basis.rows(); begin += kBlockRows) {
    context.check_cancel();
    const View block = storage.view().row_range(0, std::min(kBlockRows, basis.rows() - begin));
    const View left = block.column_range(0, sums.rows());
    const View right = block.column_range(sums.rows(), block.columns);
    for (std::size_t k = 0; k < heads.size(); ++k) {
      fill_phases(basis, 0, heads[k].frequency, begin, left.column_range(2 * k, 2 * k + 2));
    }
    for (std::size_t k = 0; k < tails.size(); ++k) {
      fill_phases(basis, heads[0].frequency.size(), tails[k].frequency, begin,
                  right.column_range(2 * k, 2 * k + 2));
    }
    for (std::size_t k = 0; k < left.columns; ++k) {
      multiply_elements(left.column(k), residuals.subspan(begin), left.column(k));
    }
    add_cross_product(left, right, sums);
  }
  return sums;
}

// The highest point of the periodogram on the lattice, if chance is unlikely to have made it.
std::vector<double> lattice_peak(const SetBasis& basis, std::span<const double> residuals,
                                 const Context& context) {
  const std::size_t width = basis.numeric().size();
  const int squared_radius = squared_radius_for(width - width / 2);
  if (width < 2 || squared_radius == 0) return {};
  const Lattice heads = half_ball(width / 2, squared_radius);
  const Lattice tails = half_ball(width - width / 2, squared_radius);
  const Matrix sums = joint_sums(basis, heads, tails, residuals, context);
  std::vector<double> peak;
  double highest = 0;
  double count = 0;
  for (std::size_t a = 0; a < heads.size(); ++a) {
    for (std::size_t b = 0; b < tails.size(); ++b) {
      // Only the ball is the same in every order of the columns.
      if (heads[a].squared_length + tails[b].squared_length > squared_radius) continue;
      for (const double sign : {1, -1}) {
        ++count;
        const double real = sums(2 * a, 2 * b) - sign * sums(2 * a + 1, 2 * b + 1);
        const double imaginary = sums(2 * a + 1, 2 * b) + sign * sums(2 * a, 2 * b + 1);
        const double power = real * real + imaginary * imaginary;
        if (power <= highest) continue;
        highest = power;
        peak = heads[a].frequency;
        for (const double part : tails[b].frequency) peak.push_back(sign * part);
      }
    }
  }
  // For noise, each power over the sum of squares is a standard exponential.
  constexpr double kLogOdds = 2;
  if (highest <= (std::log(count) + kLogOdds) * dot(residuals, residuals)) return {};
  return peak;
}

// One Gauss-Newton step: moving ω by δ adds δᵀZ (b cos - a sin) to a cos + b sin.
void sharpen(const SetBasis& basis, std::span<const double> residuals,
             std::vector<double>& frequency, const Context& context) {
  const std::size_t terms = plane_wave_terms(frequency.size());
  const auto fill = [&](std::size_t begin, View block) {
    fill_plane_wave(basis, frequency, begin, block);
    std::copy_n(&residuals[begin], block.rows, block.column(terms).begin());
  };
  const Moments moments = Moments::of(basis.rows(), terms + 1, fill, context);
  RidgePrior prior;
  add_plane_wave_priors(frequency.size(), prior);
  const RidgeFit fit = fit_ridge(moments.products, last_as_target(moments), prior, 0, context);
  const std::span<const double> c = fit.coefficients.column(0);
  const double scale = std::numbers::pi * (c[0] * c[0] + c[1] * c[1]);
  if (scale == 0) return;
  for (std::size_t j = 0; j < frequency.size(); ++j) {
    const double step = (c[1] * c[2 + 2 * j] - c[0] * c[3 + 2 * j]) / scale;
    frequency[j] += std::clamp(step, -kSpacing / 2, kSpacing / 2);
  }
}

}  // namespace

std::vector<double> find_plane_wave(const SetBasis& basis, std::span<const double> residuals,
                                    const Context& context) {
  constexpr int kSteps = 3;
  std::vector<double> frequency = lattice_peak(basis, residuals, context);
  for (int step = 0; step < kSteps && !frequency.empty(); ++step) {
    sharpen(basis, residuals, frequency, context);
  }
  return frequency;
}

void fill_plane_wave(const SetBasis& basis, std::span<const double> frequency, std::size_t begin,
                     View block) {
  fill_phases(basis, 0, frequency, begin, block);
  for (std::size_t k = 2; k < plane_wave_terms(frequency.size()); ++k) {
    multiply_elements(block.column(k % 2),
                      basis.numeric()[k / 2 - 1]->standardised().subspan(begin), block.column(k));
  }
}

void add_plane_wave_priors(std::size_t columns, RidgePrior& prior) {
  for (std::size_t k = 0; k < plane_wave_terms(columns); ++k) {
    prior.add(k < 2 ? 2 : 0.1, k == 0 || k == 2);
  }
}

}  // namespace causant
