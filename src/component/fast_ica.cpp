#include "component/fast_ica.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "numeric/blas.hpp"
#include "numeric/vector_math.hpp"

namespace causant::component {
namespace {

// Replaces each s by G′(s), and returns the sum of G″(s).
double differentiate(Contrast contrast, std::span<double> sources, std::span<double> scratch) {
  const std::size_t n = sources.size();
  if (contrast == Contrast::log_cosh) {
    for (std::size_t i = 0; i < n; ++i) scratch[i] = -2 * std::abs(sources[i]);
    exp_of_negatives(scratch);
    for (std::size_t i = 0; i < n; ++i)
      sources[i] = std::copysign((1 - scratch[i]) / (1 + scratch[i]), sources[i]);
    return n - dot(sources, sources);
  }
  multiply_elements(sources, sources, scratch);
  if (contrast == Contrast::kurtosis) {
    multiply_elements(sources, scratch, sources);
    return 3 * sum(scratch);
  }
  shift_and_scale(scratch, 0, -0.5);
  exp_of_negatives(scratch);
  const double bells = sum(scratch);
  multiply_elements(sources, scratch, scratch);
  const double curvature = bells - dot(sources, scratch);
  std::ranges::copy(scratch, sources.begin());
  return curvature;
}

// Σ z G′(wᵀz) - G″(wᵀz) w, for each column w.
Matrix newton_update(ConstView white, ConstView rotation, Contrast contrast,
                     const Context& context) {
  constexpr std::size_t kBlockRows = 8200;
  std::vector<Matrix> parts(block_count(white.rows, kBlockRows));
  parallel_blocks(context, white.rows, kBlockRows, [&](std::size_t begin, std::size_t end) {
    Matrix sources = product(white.row_range(begin, end), rotation);
    Array<double> scratch(end - begin);
    Matrix& part = parts[begin / kBlockRows] = Matrix(rotation);
    for (std::size_t j = 0; j < rotation.columns; ++j)
      shift_and_scale(part.column(j), 0, -differentiate(contrast, sources.column(j), scratch));
    add_scaled(cross_product(white.row_range(begin, end), sources).cells(), 1, part.cells());
  });
  for (std::size_t k = 1; k < parts.size(); ++k) add_scaled(parts[k].cells(), 1, parts[0].cells());
  return std::move(parts[0]);
}

}  // namespace

FrameFit fast_ica(ConstView white, Contrast contrast, std::size_t most_steps,
                  const Context& context) {
  constexpr double kTolerance = 1e-8;
  const std::size_t count = white.columns;
  Matrix start(count, count);
  RandomStream random(context.seed(), "fast ica");
  for (double& cell : start.cells()) cell = random.normal();
  FrameFit fit{nearest_frame(start), 0, 0, count == 1};
  for (; !fit.converged && fit.steps < most_steps; ++fit.steps) {
    context.check_cancel();
    Matrix next = nearest_frame(newton_update(white, fit.frame, contrast, context));
    for (std::size_t j = 0; j < count; ++j) {
      const std::span<double> old = fit.frame.column(j);
      add_scaled(next.column(j), -std::copysign(1.0, dot(old, next.column(j))), old);
    }
    fit.converged = largest_magnitude(fit.frame.cells()) < kTolerance;
    fit.frame = std::move(next);
  }
  fit.frame = nearest_frame(fit.frame);
  return fit;
}

}  // namespace causant::component
