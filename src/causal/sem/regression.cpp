#include "causal/sem/regression.hpp"

#include "base/parallel.hpp"
#include "numeric/triangular.hpp"
#include "numeric/vector_math.hpp"

namespace causant::sem {
namespace {

constexpr int kPriorSteps = 12;
constexpr std::size_t kBlockRows = 520;
// Directions with less than this share of the largest variance are taken for exact collinearity.
constexpr double kRankTolerance = 1e-12;
// The most signal that a prior may expect of a term, over the noise.
constexpr double kStrongest = 1e9;
// Light smoothing multiplies the learnt variances by the first, up to at least the second over n.
constexpr double kLoosening = 20;
constexpr double kLeastLooseness = 30;

Matrix penalised_factor(ConstView gram, std::vector<double> variances, const Context& context) {
  const std::size_t size = variances.size();
  for (std::size_t j = 0; j < size; ++j)
    variances[j] = std::sqrt(std::min(variances[j], kStrongest / std::max(gram(j, j), 1.0)));
  Matrix inverse(size, size);
  for (std::size_t j = 0; j < size; ++j) {
    for (std::size_t i = 0; i < size; ++i)
      inverse(i, j) = gram(i, j) * variances[i] * variances[j] + (i == j);
  }
  if (!invert_cholesky_factor(inverse, context))
    fail(Status::numerical, "a regression on ", size, " terms is singular");
  for (std::size_t j = 0; j < size; ++j) shift_and_scale(inverse.column(j), 0, variances[j]);
  return transposed(inverse);
}

}  // namespace

Moments term_moments(const Basis& basis, const Table& table, ConstView targets,
                     const Context& context) {
  const std::size_t size = basis.size();
  const double width = size + targets.columns;
  context.require_memory(8 * width * (6 * width + kBlockRows) + 32.0 * table.rows(),
                         concat("a regression on ", size, " terms"),
                         "leave out columns with many labels");
  const auto fill = [&](std::size_t begin, View block) {
    basis.fill(table, begin, block.column_range(0, size));
    copy(targets.row_range(begin, begin + block.rows), block.column_range(size, block.columns));
  };
  return Moments::of(table.rows(), size + targets.columns, fill, context);
}

RidgeFit learn_prior(const Basis& basis, const Moments& moments, const Context& context) {
  const std::size_t width = moments.means.size();
  RidgeTargets targets{moments.count,
                       Matrix(moments.products.view().column_range(basis.size(), width))};
  for (std::size_t k = basis.size(); k < width; ++k)
    targets.totals.push_back(moments.products(k, k));
  return fit_ridge(moments.products, targets, basis.prior(), kPriorSteps, context);
}

Regression::Regression(const Basis& basis, Table table, Array<double> target, Smoothing smoothing,
                       const Context& context)
    : basis_(basis),
      table_(std::move(table)),
      target_(std::move(target)),
      moments_(term_moments(basis, table_, {target_.data(), target_.size(), 1, 0}, context)) {
  const std::size_t size = basis.size();
  const ConstView terms = moments_.products.view().row_range(0, size);
  const ConstView gram = terms.column_range(0, size);
  if (smoothing == Smoothing::none) {
    factor_ = whitening(gram, size, kRankTolerance);
  } else {
    std::vector<double> variances = learn_prior(basis, moments_, context).improved.variances;
    for (std::size_t j = 0; j < size && smoothing == Smoothing::light; ++j) {
      variances[j] = j < basis.inputs().width()
                         ? kStrongest
                         : std::max(kLoosening * variances[j], kLeastLooseness / moments_.count);
    }
    factor_ = penalised_factor(gram, std::move(variances), context);
  }
  coefficients_ = Matrix(size, 1, 0.0);
  if (factor_.columns() > 0) {
    coefficients_ = product(factor_, cross_product(factor_, terms.column_range(size, size + 1)));
    degrees_ += dot(product(gram, factor_).cells(), factor_.cells());
  }
  intercept_ = moments_.means[size] - dot(coefficients_.cells(), moments_.means);
}

Array<double> Regression::predictions(const Table& table, const Context& context) const {
  const Matrix sums = basis_.project(table, coefficients_, context);
  Array<double> values(sums.cells().begin(), sums.cells().end());
  shift_and_scale(values, intercept_, 1);
  return values;
}

Array<double> Regression::residuals(const Context& context) const {
  Array<double> values = target_;
  add_scaled(predictions(table_, context), -1, values);
  return values;
}

bool Regression::determines(std::span<const double> terms) const {
  if (factor_.columns() == 0) return false;
  const std::size_t size = terms.size();
  const ConstView gram = moments_.products.view().row_range(0, size).column_range(0, size);
  Matrix lost =
      product(gram, product(factor_, cross_product(factor_, {terms.data(), size, 1, size})));
  add_scaled(terms, -1, lost.cells());
  return squared_norm(lost) <= 1e-6 * dot(terms, terms);
}

Regression::Spread Regression::spread_of(std::vector<double> terms, double level,
                                         const Context& context) const {
  const std::size_t size = terms.size();
  add_scaled(std::span(moments_.means).first(size), -level, terms);
  const Matrix direction = cross_product(factor_, {terms.data(), size, 1, size});
  const Array<double> errors = residuals(context);
  std::vector<Spread> parts(block_count(table_.rows(), kBlockRows));
  parallel_blocks(context, table_.rows(), kBlockRows, [&](std::size_t begin, std::size_t end) {
    Matrix block(end - begin, size);
    basis_.fill(table_, begin, block);
    for (std::size_t j = 0; j < size; ++j) shift_and_scale(block.column(j), -moments_.means[j], 1);
    const Matrix white = product(block, factor_);
    const Matrix weights = product(white, direction);
    const Array<double> leverages = row_squared_norms(white);
    Spread& part = parts[begin / kBlockRows];
    for (std::size_t i = 0; i < block.rows(); ++i) {
      const double weight = weights(i, 0) + level / moments_.count;
      const double freedom = std::max(1 - leverages[i] - 1 / moments_.count, 1e-6);
      part.variance += std::pow(weight * errors[begin + i] / freedom, 2);
      part.squares += weight * weight;
      part.fourths += weight * weight * weight * weight;
    }
  });
  Spread total;
  for (const Spread& part : parts)
    total = {total.variance + part.variance, total.squares + part.squares,
             total.fourths + part.fourths};
  return total;
}

}  // namespace causant::sem
