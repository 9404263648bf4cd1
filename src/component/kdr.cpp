#include "component/kdr.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "component/axes.hpp"
#include "component/projection.hpp"
#include "kernel/bandwidth.hpp"
#include "kernel/factor.hpp"
#include "kernel/regularised.hpp"
#include "numeric/triangular.hpp"
#include "numeric/vector_math.hpp"

namespace causant::component {
namespace {

Matrix whole_matrix(const Gram& gram, const Context& context) {
  const std::size_t n = gram.size();
  context.require_memory(20.0 * n * n, "the Gram matrix and its inverse",
                         "use fewer rows, or sir, which needs none");
  Matrix whole(n, n);
  parallel_blocks(context, n, 64, [&](std::size_t begin, std::size_t end) {
    gram.fill(0, gram, begin, whole.view().column_range(begin, end));
  });
  return whole;
}

// (gram + nε)⁻¹ targets
Matrix ridge_solution(Matrix gram, double regulariser, ConstView targets, const Context& context) {
  for (std::size_t j = 0; j < gram.rows(); ++j) gram(j, j) += gram.rows() * regulariser;
  if (!invert_cholesky_factor(gram, context))
    fail(Status::numerical, "option 'regulariser' is too small beside the kernel's values");
  Matrix half(targets.rows, targets.columns);
  Matrix solution(targets.rows, targets.columns);
  multiply_in_tiles(gram, Op::plain, targets, Op::plain, half, context);
  multiply_in_tiles(gram, Op::transposed, half, Op::plain, solution, context);
  return solution;
}

// Row i is Σ_j W_ij (z_j - z_i), where W_ij = gram_ij weights_j.
Matrix weighted_pulls(ConstView gram, std::span<const double> weights, ConstView z,
                      const Context& context) {
  Matrix weighted(z.rows, z.columns + 1);
  for (std::size_t k = 0; k < z.columns; ++k)
    multiply_elements(z.column(k), weights, weighted.column(k));
  std::ranges::copy(weights, weighted.column(z.columns).begin());
  Matrix pulls(z.rows, z.columns + 1);
  multiply_in_tiles(gram, Op::plain, weighted, Op::plain, pulls, context);
  for (std::size_t k = 0; k < z.columns; ++k) {
    for (std::size_t i = 0; i < z.rows; ++i) pulls(i, k) -= z(i, k) * pulls(i, z.columns);
  }
  pulls.resize_columns(z.columns);
  return pulls;
}

// With A = (G + nε)⁻¹ Ψ, the criterion is tr ΨᵀA and its differential -tr Aᵀ dK A.
class ConditionalTrace {
 public:
  ConditionalTrace(ConstView x, ConstView targets, double bandwidth, double regulariser,
                   const Context& context)
      : x_(x),
        targets_(targets),
        bandwidth_(bandwidth),
        regulariser_(regulariser),
        context_(context) {}

  Slope slope(ConstView frame) {
    const Matrix z = product(x_, frame);
    const Gram gram(z, Profile::gaussian, bandwidth_);
    // Past this rank the whole matrix is cheaper. It seldom falls again, so it is not tried again.
    const auto rank =
        static_cast<std::size_t>(std::min(x_.rows / 5.0, context_.memory_budget() / 32 / x_.rows));
    const std::optional<Matrix> factor =
        has_low_rank_ ? cholesky_factor(gram, rank, context_) : std::nullopt;
    has_low_rank_ = factor.has_value();
    const Solved solved = factor ? by_factor(*factor, z) : by_whole(gram, z);
    const double scale = x_.rows * regulariser_ / squared_norm(targets_);
    Matrix gradient = cross_product(x_, solved.pulls);
    multiply(frame, Op::plain, cross_product(frame, gradient), Op::plain, gradient, -1, 1);
    shift_and_scale(gradient.cells(), 0, -2 * scale / bandwidth_ / bandwidth_);
    double value = 0;
    for (std::size_t j = 0; j < targets_.columns; ++j)
      value += scale * dot(targets_.column(j), solved.weights.column(j));
    return {value, {gradient.cells().begin(), gradient.cells().end()}};
  }

 private:
  struct Solved {
    Matrix weights;  // A
    Matrix pulls;    // As in Attraction, with M = AAᵀ.
  };

  // nε (G + nε)⁻¹ = I - R
  Solved by_factor(const Matrix& factor, ConstView z) const {
    Matrix root = factor;
    centre_columns(root);
    root = regularised_factor(std::move(root), regulariser_, context_);
    Matrix weights(targets_);
    const double inverse = 1 / (x_.rows * regulariser_);
    multiply(root, Op::plain, cross_product(root, targets_), Op::plain, weights, -inverse, inverse);
    Matrix pulls = attraction(factor, weights, z, context_).pulls;
    return {std::move(weights), std::move(pulls)};
  }

  Solved by_whole(const Gram& gram, ConstView z) const {
    Matrix kernel = whole_matrix(gram, context_);
    Matrix centred = kernel;
    std::vector<double> means(z.rows);
    for (std::size_t j = 0; j < z.rows; ++j) means[j] = sum(kernel.column(j)) / z.rows;
    for (std::size_t j = 0; j < z.rows; ++j) add_scaled(means, -1, centred.column(j));
    centre_columns(centred);
    Matrix weights = ridge_solution(std::move(centred), regulariser_, targets_, context_);
    Matrix products(z.rows, z.rows);
    multiply_in_tiles(weights, Op::plain, weights, Op::transposed, products, context_);
    multiply_elements(kernel.cells(), products.cells(), kernel.cells());
    return {std::move(weights),
            weighted_pulls(kernel, std::vector<double>(z.rows, 1.0), z, context_)};
  }

  ConstView x_;
  ConstView targets_;
  double bandwidth_;
  double regulariser_;
  const Context& context_;
  bool has_low_rank_ = true;
};

Matrix moved_frame(ConstView frame, std::span<const double> step) {
  Matrix moved(frame);
  add_scaled(step, 1, moved.cells());
  return nearest_frame(moved);
}

}  // namespace

double median_bandwidth(ConstView points, const Context& context) {
  const Points scaled(component_table(points), Reading::values);
  const double median = median_distance(scaled, context).value;
  return median > 0 ? std::ldexp(median, scaled.exponent) : 1;
}

// Each column of (K + nε)⁻¹ Ψ is a regression, and the matrix sums its gradients' outer products.
Eigensystem gradient_kdr(ConstView x, ConstView targets, std::size_t count, double bandwidth,
                         double regulariser, const Context& context) {
  const Gram gram(Matrix(x), Profile::gaussian, bandwidth);
  const Matrix kernel = whole_matrix(gram, context);
  const Matrix weights = ridge_solution(kernel, regulariser, targets, context);
  Matrix products(x.columns, x.columns, 0.0);
  for (std::size_t j = 0; j < weights.columns(); ++j) {
    context.check_cancel();
    const Matrix gradients = weighted_pulls(kernel, weights.column(j), gram.numbers(), context);
    add_scaled(cross_product(gradients).cells(), 1, products.cells());
  }
  Eigensystem system = principal_axes(products, count, context);
  shift_and_scale(system.values, 0, 1 / bandwidth / bandwidth / x.rows);
  return system;
}

FrameFit kdr(ConstView x, ConstView targets, const Matrix& start, double bandwidth,
             double regulariser, std::size_t most_steps, const Context& context) {
  const auto descend = [&](Matrix frame, double widening) {
    ConditionalTrace criterion(x, targets, widening * bandwidth, regulariser, context);
    return minimise({std::bind_front(&ConditionalTrace::slope, &criterion), moved_frame},
                    std::move(frame), most_steps, widening > 1 ? 1e-3 : 1e-5, context);
  };
  // A wide kernel smooths local minima away, but may lose a direction that has no linear effect.
  FrameFit annealed = descend(descend(descend(start, 4).frame, 2).frame, 1);
  FrameFit direct = descend(start, 1);
  return std::move(annealed.value < direct.value ? annealed : direct);
}

}  // namespace causant::component
