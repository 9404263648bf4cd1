#include "component/axes.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "numeric/leading_eigen.hpp"
#include "numeric/triangular.hpp"
#include "numeric/vector_math.hpp"

namespace causant::component {
namespace {

ConstView block_of(const Moments& moments, const WhitenedPart& down, const WhitenedPart& across) {
  return moments.products.view()
      .row_range(down.begin, down.end)
      .column_range(across.begin, across.end);
}

// Works on correlations, so that the rank does not depend on the features' units.
Matrix scale_free_whitening(ConstView products) {
  const std::size_t width = products.rows;
  const Moments part{1, std::vector<double>(width), Matrix(products)};
  Matrix whitener = whitening(part.correlations(), width, 1e-13);
  for (std::size_t i = 0; i < width; ++i) {
    const double scale = products(i, i) > 0 ? 1 / std::sqrt(products(i, i)) : 0;
    for (std::size_t j = 0; j < whitener.columns(); ++j) whitener(i, j) *= scale;
  }
  return whitener;
}

// The diagonal of leftᵀ products right.
std::vector<double> paired_products(ConstView left, ConstView products, ConstView right) {
  const Matrix images = product(products, right);
  std::vector<double> sums(left.columns);
  for (std::size_t j = 0; j < sums.size(); ++j) sums[j] = dot(left.column(j), images.column(j));
  return sums;
}

void scale_to_unit_variance(View weights, ConstView products, double count) {
  const std::vector<double> squares = paired_products(weights, products, weights);
  for (std::size_t j = 0; j < squares.size(); ++j) {
    if (!(squares[j] > 0)) {
      fail(Status::numerical, "component ", j + 1,
           " is lost in rounding: ask for fewer, or raise 'regulariser'");
    }
    shift_and_scale(weights.column(j), 0, std::sqrt((count - 1) / squares[j]));
  }
}

// The leading eigenpairs of a aᵀ.
Eigensystem left_singular_system(ConstView a, std::size_t count, const Context& context) {
  const auto times = [&](ConstView block, View image) {
    Matrix half(a.columns, block.columns);
    multiply_in_tiles(a, Op::transposed, block, Op::plain, half, context);
    multiply_in_tiles(a, Op::plain, half, Op::plain, image, context);
  };
  return without_null_space(leading_eigensystem(a.rows, count, times, context));
}

}  // namespace

void orient(ConstView guide, View weights) {
  for (std::size_t j = 0; j < guide.columns; ++j) {
    // Among entries that are equal but for rounding, the first decides.
    const double large = (1 - 1e-7) * largest_magnitude(guide.column(j));
    const auto decides = [&](double entry) { return std::abs(entry) >= large; };
    const std::span<const double> column = guide.column(j);
    const auto found = std::ranges::find_if(column, decides);
    if (found != column.end() && *found < 0) shift_and_scale(weights.column(j), 0, -1);
  }
}

Eigensystem without_null_space(Eigensystem system) {
  const double rounding = system.values.empty() ? 0 : std::max(1e-14 * system.values[0], 0.0);
  std::erase_if(system.values, [&](double value) { return value <= rounding; });
  system.vectors.resize_columns(system.values.size());
  orient(system.vectors, system.vectors);
  return system;
}

double trace(ConstView square) {
  double total = 0;
  for (std::size_t j = 0; j < square.rows; ++j) total += square(j, j);
  return total;
}

Eigensystem principal_axes(ConstView products, std::size_t count, const Context& context) {
  return without_null_space(leading_eigensystem(products, count, context));
}

WhitenedPart WhitenedPart::of(const Moments& moments, std::size_t begin, std::size_t end,
                              double regulariser, const Context& context) {
  WhitenedPart part{begin, end, {}};
  const ConstView products = block_of(moments, part, part);
  if (regulariser == 0) {
    part.whitener = scale_free_whitening(products);
    return part;
  }
  Matrix inverse(products);
  for (std::size_t j = 0; j < inverse.rows(); ++j) inverse(j, j) += moments.count * regulariser;
  if (!invert_cholesky_factor(inverse, context))
    fail(Status::numerical, "option 'regulariser' is lost in the rounding of the covariances");
  part.whitener = transposed(inverse);
  return part;
}

// The singular vectors of the whitened cross products.
CanonicalAxes canonical_axes(const Moments& moments, const WhitenedPart& x, const WhitenedPart& y,
                             std::size_t count, const Context& context) {
  const ConstView cross = block_of(moments, x, y);
  Matrix half(cross.rows, y.whitener.columns());
  multiply_in_tiles(cross, Op::plain, y.whitener, Op::plain, half, context);
  Matrix whitened(half.columns(), x.whitener.columns());
  multiply_in_tiles(half, Op::transposed, x.whitener, Op::plain, whitened, context);
  const Eigensystem system =
      left_singular_system(whitened, std::min(count, whitened.columns()), context);
  CanonicalAxes axes{product(x.whitener, cross_product(whitened, system.vectors)),
                     product(y.whitener, system.vectors)};
  orient(axes.x, axes.y);
  orient(axes.x, axes.x);
  scale_to_unit_variance(axes.x, block_of(moments, x, x), moments.count);
  scale_to_unit_variance(axes.y, block_of(moments, y, y), moments.count);
  for (const double products : paired_products(axes.x, cross, axes.y))
    axes.correlations.push_back(std::min(products / (moments.count - 1), 1.0));
  for (const double square : system.values)
    axes.regularised.push_back(std::min(std::sqrt(square), 1.0));
  return axes;
}

// Each direction has the largest covariance with what the earlier components leave of the targets.
// Deflating the cross products alone is enough (Dayal and MacGregor's kernel algorithm).
LeastSquaresAxes least_squares_axes(const Moments& moments, std::size_t split, std::size_t count,
                                    const Context& context) {
  const std::size_t width = moments.means.size();
  const ConstView upper = moments.products.view().row_range(0, split);
  const ConstView own = upper.column_range(0, split);
  const double total =
      trace(moments.products.view().row_range(split, width).column_range(split, width));
  Matrix cross(upper.column_range(split, width));
  const double rounding = 1e-26 * squared_norm(cross);
  LeastSquaresAxes axes{Matrix(split, 0), {}};
  Matrix loads(split, 0);
  for (std::size_t k = 0; k < std::min(count, split) && squared_norm(cross) > rounding; ++k) {
    context.check_cancel();
    Matrix direction = product(cross, left_singular_system(transposed(cross), 1, context).vectors);
    shift_and_scale(direction.cells(), 0, 1 / std::sqrt(squared_norm(direction)));
    orient(direction, direction);
    multiply(axes.weights, Op::plain, cross_product(loads, direction), Op::plain, direction, -1, 1);
    Matrix load = product(own, direction);
    const double squares = dot(load.cells(), direction.cells());
    if (squares <= 1e-14 * trace(own)) break;
    shift_and_scale(load.cells(), 0, 1 / squares);
    const Matrix covariances = cross_product(direction, cross);
    multiply(load, Op::plain, covariances, Op::plain, cross, -1, 1);
    axes.explained.push_back(squared_norm(covariances) / squares / total);
    axes.weights.resize_columns(k + 1);
    loads.resize_columns(k + 1);
    copy(direction, axes.weights.view().column_range(k, k + 1));
    copy(load, loads.view().column_range(k, k + 1));
  }
  return axes;
}

Matrix loadings(ConstView products, ConstView weights) {
  const Matrix covariances = product(products, weights);
  const Matrix whitener = scale_free_whitening(cross_product(weights, covariances));
  return product(whitener, transposed(product(covariances, whitener)));
}

}  // namespace causant::component
