#include "component/kernel_ica.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include "base/parallel.hpp"
#include "component/kernel_axes.hpp"
#include "numeric/blas.hpp"
#include "numeric/vector_math.hpp"

namespace causant::component {
namespace {

using Pair = std::pair<std::size_t, std::size_t>;

// Of Eφ′(s) and E sφ(s), for the kernel's features φ of one source.
struct Sensitivity {
  double slope_squared;
  double moment_squared;
  double overlap;
};

Sensitivity sensitivity(ConstView factor, std::span<const double> source, double bandwidth) {
  Matrix powers(source.size(), 3, 1.0 / source.size());
  multiply_elements(powers.column(0), source, powers.column(1));
  multiply_elements(powers.column(1), source, powers.column(2));
  const Matrix means = cross_product(cross_product(factor, powers));  // E sᵃ tᵇ k(s, t)
  const double variance = bandwidth * bandwidth;
  const double overlap = (means(2, 0) - means(1, 1)) / variance;
  return {(means(0, 0) - 2 * overlap) / variance, means(1, 1), overlap};
}

// A step has one angle for each pair of sources.
class PairwiseHsic {
 public:
  PairwiseHsic(ConstView white, double bandwidth, const Context& context)
      : white_(white), bandwidth_(bandwidth), context_(context) {
    for (std::size_t b = 0; b < white.columns; ++b) {
      for (std::size_t a = 0; a < b; ++a) pairs_.emplace_back(a, b);
    }
  }

  Slope slope(ConstView rotation) const {
    const Matrix sources = product(white_, rotation);
    const std::size_t count = sources.columns();
    std::vector<Matrix> factors(count);
    parallel_for(context_, count,
                 [&](std::size_t a) { factors[a] = factor_of(sources.view(), a); });
    std::vector<std::size_t> starts = {0};
    for (const Matrix& factor : factors) starts.push_back(starts.back() + factor.columns());
    context_.require_memory(16.0 * white_.rows * starts.back(), "the sources' kernel factors",
                            "fast_ica needs none");
    Matrix centred(white_.rows, starts.back());
    for (std::size_t a = 0; a < count; ++a)
      copy(factors[a], centred.view().column_range(starts[a], starts[a + 1]));
    centre_columns(centred);

    Matrix pulls(white_.rows, count, 0.0);
    std::vector<double> totals(count);
    std::vector<Sensitivity> own(count);
    parallel_for(context_, count, [&](std::size_t a) {
      own[a] = sensitivity(factors[a], sources.column(a), bandwidth_);
      for (const auto& [begin, end] : {Pair(0, starts[a]), Pair(starts[a + 1], starts.back())}) {
        if (begin == end) continue;
        const Attraction others = attraction(factors[a], centred.view().column_range(begin, end),
                                             sources.view().column_range(a, a + 1), context_);
        totals[a] += others.total;
        add_scaled(others.pulls.cells(), 1, pulls.column(a));
      }
    });
    const double scale = 1.0 / white_.rows / white_.rows;
    const Matrix turns = cross_product(sources, pulls);
    Slope slope{sum(totals) * scale / 2};
    for (const auto& [a, b] : pairs_) {
      slope.gradient.push_back(2 * scale * (turns(a, b) - turns(b, a)) / bandwidth_ / bandwidth_);
      // The Hessian is diagonal where the sources are independent. Two Gaussians make this 0.
      const double both = own[a].slope_squared * own[b].moment_squared +
                          own[b].slope_squared * own[a].moment_squared;
      const double curvature = both - 2 * own[a].overlap * own[b].overlap;
      slope.curvatures.push_back(2 * std::max({curvature, 1e-3 * both, 1e-30}));
    }
    return slope;
  }

  Matrix moved(ConstView rotation, std::span<const double> step) const {
    Matrix turned(rotation);
    for (std::size_t k = 0; k < pairs_.size(); ++k) {
      const auto [a, b] = pairs_[k];
      add_scaled(rotation.column(a), step[k], turned.column(b));
      add_scaled(rotation.column(b), -step[k], turned.column(a));
    }
    return nearest_frame(turned);
  }

  // Turns each pair in its plane to the best of a few angles, which leaves a poor local minimum.
  // False if no pair moved.
  bool scan(View rotation) const {
    constexpr std::size_t kAngles = 8;
    bool has_moved = false;
    for (const auto& [a, b] : pairs_) {
      std::array<Matrix, kAngles> planes;
      std::array<double, kAngles> values{};
      parallel_for(context_, kAngles, [&, a = a, b = b](std::size_t k) {
        const double angle = std::numbers::pi / 2 * k / kAngles;
        planes[k] = Matrix(rotation.rows, 2);
        for (std::size_t i = 0; i < rotation.rows; ++i) {
          planes[k](i, 0) = std::cos(angle) * rotation(i, a) - std::sin(angle) * rotation(i, b);
          planes[k](i, 1) = std::sin(angle) * rotation(i, a) + std::cos(angle) * rotation(i, b);
        }
        const Matrix sources = product(white_, planes[k]);
        Matrix first = factor_of(sources, 0);
        centre_columns(first);
        values[k] = squared_norm(cross_product(first, factor_of(sources, 1)));
      });
      const std::size_t best = std::ranges::min_element(values) - values.begin();
      has_moved |= best != 0;
      std::ranges::copy(planes[best].column(0), rotation.column(a).begin());
      std::ranges::copy(planes[best].column(1), rotation.column(b).begin());
    }
    return has_moved;
  }

 private:
  Matrix factor_of(ConstView sources, std::size_t a) const {
    const Gram gram(Matrix(sources.column_range(a, a + 1)), Profile::gaussian, bandwidth_);
    return exact_factor(gram, context_);
  }

  ConstView white_;
  double bandwidth_;
  const Context& context_;
  std::vector<Pair> pairs_;
};

}  // namespace

FrameFit kernel_ica(ConstView white, Matrix start, double bandwidth, std::size_t most_steps,
                    const Context& context) {
  constexpr double kTolerance = 1e-5;
  constexpr int kMostScans = 4;
  const PairwiseHsic criterion(white, bandwidth, context);
  const FrameProblem problem{std::bind_front(&PairwiseHsic::slope, &criterion),
                             std::bind_front(&PairwiseHsic::moved, &criterion)};
  FrameFit best = minimise(problem, std::move(start), most_steps, kTolerance, context);
  for (int scans = 0; scans < kMostScans && best.converged; ++scans) {
    Matrix turned = best.frame;
    if (!criterion.scan(turned)) break;
    FrameFit next = minimise(problem, std::move(turned), most_steps, kTolerance, context);
    if (next.value >= (1 - 1e-6) * best.value) break;
    next.steps += best.steps;
    best = std::move(next);
  }
  return best;
}

}  // namespace causant::component
