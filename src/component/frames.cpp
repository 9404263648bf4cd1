#include "component/frames.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "base/error.hpp"
#include "numeric/blas.hpp"
#include "numeric/lapack.hpp"
#include "numeric/vector_math.hpp"

namespace causant::component {
namespace {

struct Secant {
  std::vector<double> step;
  std::vector<double> change;  // Of the gradient.
  double product;
};

// Minus the inverse Hessian times the gradient, by the two-loop recursion.
std::vector<double> search_direction(const Slope& slope, const std::deque<Secant>& history) {
  constexpr double kFirstStep = 0.1;
  constexpr double kLongestStep = 0.4;
  std::vector<double> direction = slope.gradient;
  std::vector<double> weights(history.size());
  for (std::size_t k = history.size(); k-- > 0;) {
    weights[k] = dot(history[k].step, direction) / history[k].product;
    add_scaled(history[k].change, -weights[k], direction);
  }
  if (!slope.curvatures.empty()) {
    for (std::size_t i = 0; i < direction.size(); ++i) direction[i] /= slope.curvatures[i];
  } else if (history.empty()) {
    shift_and_scale(direction, 0, kFirstStep / largest_magnitude(direction));
  } else {
    const Secant& last = history.back();
    shift_and_scale(direction, 0, last.product / dot(last.change, last.change));
  }
  for (std::size_t k = 0; k < history.size(); ++k) {
    const double back = dot(history[k].change, direction) / history[k].product;
    add_scaled(history[k].step, weights[k] - back, direction);
  }
  shift_and_scale(direction, 0, -std::min(1.0, kLongestStep / largest_magnitude(direction)));
  return direction;
}

// [Φ, z₁Φ, z₂Φ, ...]
void fill_weighted(ConstView phi, ConstView z, View wide) {
  copy(phi, wide);
  for (std::size_t k = 0; k < z.columns; ++k) {
    for (std::size_t j = 0; j < phi.columns; ++j)
      multiply_elements(phi.column(j), z.column(k), wide.column((k + 1) * phi.columns + j));
  }
}

}  // namespace

Matrix nearest_frame(ConstView a) {
  const Eigensystem system = symmetric_eigensystem(cross_product(a));
  Matrix scaled = product(a, system.vectors);
  for (std::size_t j = 0; j < scaled.columns(); ++j) {
    const double squares = dot(scaled.column(j), scaled.column(j));
    if (!(squares > 0)) fail(Status::numerical, "two components fell together; try another seed");
    shift_and_scale(scaled.column(j), 0, 1 / std::sqrt(squares));
  }
  return product(scaled, transposed(system.vectors));
}

FrameFit minimise(const FrameProblem& problem, Matrix start, std::size_t most_steps,
                  double tolerance, const Context& context) {
  constexpr std::size_t kMemory = 10;
  Slope slope = problem.slope(start);
  FrameFit fit{std::move(start), slope.value};
  std::deque<Secant> history;
  while (fit.steps < most_steps && largest_magnitude(slope.gradient) > 1e-100) {
    std::vector<double> step = search_direction(slope, history);
    Matrix frame;
    Slope next;
    for (;; shift_and_scale(step, 0, 0.4)) {
      context.check_cancel();
      fit.converged = !(largest_magnitude(step) >= tolerance);
      if (fit.converged) return fit;
      frame = problem.moved(fit.frame, step);
      next = problem.slope(frame);
      if (next.value < slope.value + 1e-4 * dot(step, slope.gradient)) break;
    }
    std::vector<double> change = next.gradient;
    add_scaled(slope.gradient, -1, change);
    if (const double overlap = dot(step, change); overlap > 0)
      history.push_back({std::move(step), std::move(change), overlap});
    if (history.size() > kMemory) history.pop_front();
    slope = std::move(next);
    fit = {std::move(frame), slope.value, fit.steps + 1};
  }
  fit.converged = fit.steps < most_steps;
  return fit;
}

// Σ_j K_ij M_ij z_j = Ψ_i (Ψᵀ diag(z) Φ) Φ_iᵀ, so no n × n matrix is needed.
Attraction attraction(ConstView phi, ConstView psi, ConstView z, const Context& context) {
  constexpr std::size_t kBlockRows = 520;
  const std::size_t n = phi.rows;
  const std::size_t rank = phi.columns;
  Matrix storage(std::min(n, kBlockRows), (z.columns + 1) * rank);
  Matrix cross(psi.columns, storage.columns(), 0.0);
  for (std::size_t begin = 0; begin < n; begin += kBlockRows) {
    context.check_cancel();
    const std::size_t end = std::min(n, begin + kBlockRows);
    const View wide = storage.view().row_range(0, end - begin);
    fill_weighted(phi.row_range(begin, end), z.row_range(begin, end), wide);
    multiply(psi.row_range(begin, end), Op::transposed, wide, Op::plain, cross, 1, 1);
  }
  Matrix sums(n, z.columns + 1, 0.0);
  for (std::size_t begin = 0; begin < n; begin += kBlockRows) {
    context.check_cancel();
    const std::size_t end = std::min(n, begin + kBlockRows);
    const View wide = storage.view().row_range(0, end - begin);
    multiply(psi.row_range(begin, end), Op::plain, cross, Op::plain, wide);
    for (std::size_t j = 0; j < wide.columns; ++j) {
      multiply_elements(wide.column(j), phi.row_range(begin, end).column(j % rank), wide.column(j));
      add_scaled(wide.column(j), 1, sums.view().row_range(begin, end).column(j / rank));
    }
  }
  Attraction found{squared_norm(cross.view().column_range(0, rank)), Matrix(n, z.columns)};
  for (std::size_t k = 0; k < z.columns; ++k) {
    for (std::size_t i = 0; i < n; ++i) found.pulls(i, k) = sums(i, k + 1) - z(i, k) * sums(i, 0);
  }
  return found;
}

}  // namespace causant::component
