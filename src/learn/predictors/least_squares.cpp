#include "learn/predictors/least_squares.hpp"

#include <array>

#include "base/parallel.hpp"
#include "kernel/factor.hpp"
#include "numeric/blas.hpp"
#include "numeric/lapack.hpp"
#include "numeric/vector_math.hpp"

namespace causant::predictors {
namespace {

// One pass for each distinct weight.
Moments weighted_moments(const RowFeatures& map, const Examples& examples, Precision precision,
                         const Context& context) {
  std::map<double, Array<Row>> rows_of;
  for (std::size_t i = 0; i < examples.weights.size(); ++i)
    rows_of[examples.weights[i]].push_back(i);
  Moments total;
  for (const auto& [weight, rows] : rows_of) {
    const Table x = rows_of.size() == 1 ? examples.x : examples.x.take_rows(rows);
    Moments part = feature_moments(std::array{MappedRows{map, x}}, gather_rows(examples.y, rows),
                                   precision, context);
    part.count *= weight;
    shift_and_scale(part.products.cells(), 0, weight);
    if (rows_of.size() == 1) return part;
    total.merge(part);
  }
  return total;
}

// Φ with Φ Φᵀ = gram to rounding, if it has few columns.
std::optional<Matrix> thin_factor(const Matrix& gram, const Context& context) {
  const auto values = [&](std::span<const Row> rows, std::span<const Row> columns, View tile) {
    for (std::size_t j = 0; j < columns.size(); ++j) {
      for (std::size_t i = 0; i < rows.size(); ++i) tile(i, j) = gram(rows[i], columns[j]);
    }
  };
  return cholesky_factor(Gram(values, gram.rows()), gram.rows() / 2, context);
}

}  // namespace

LeastSquares::LeastSquares(const RowFeatures& map, const Examples& examples, bool has_intercept,
                           Precision precision, const Context& context)
    : map_(&map),
      examples_(&examples),
      has_intercept_(has_intercept),
      rows_(examples.x.rows()),
      weight_(sum(examples.weights)),
      roots_(examples.weights) {
  for (double& root : roots_) root = std::sqrt(root);
  if (is_dual()) {
    take_gram(context);
    return;
  }
  context.require_memory(40.0 * map.count() * map.count(), "the normal equations",
                         "ask for fewer features");
  take_moments(weighted_moments(map, examples, precision, context), map.count());
}

LeastSquares::LeastSquares(const Moments& moments, std::size_t features, bool has_intercept)
    : has_intercept_(has_intercept), rows_(moments.count), weight_(moments.count) {
  take_moments(moments, features);
}

void LeastSquares::take_moments(const Moments& moments, std::size_t features) {
  Matrix products = moments.products;
  std::vector<double> means = moments.means;
  for (std::size_t j = 0; !has_intercept_ && j < means.size(); ++j)
    add_scaled(means, moments.count * means[j], products.column(j));
  if (!has_intercept_) std::ranges::fill(means, 0.0);
  const ConstView top = products.view().row_range(0, features);
  gram_ = Matrix(top.column_range(0, features));
  cross_ = Matrix(top.column_range(features, means.size()));
  for (std::size_t j = features; j < means.size(); ++j) totals_.push_back(products(j, j));
  feature_means_.assign(means.begin(), means.begin() + features);
  target_means_.assign(means.begin() + features, means.end());
}

void LeastSquares::take_gram(const Context& context) {
  gram_ = map_->features(examples_->x, context);
  feature_means_.assign(gram_.rows(), 0);
  target_means_.assign(examples_->y.columns(), 0);
  if (has_intercept_) {
    multiply_vector(gram_, Op::transposed, examples_->weights, feature_means_, 1 / weight_);
    target_means_ = examples_->means();
  }
  const double grand_mean = dot(feature_means_, examples_->weights) / weight_;
  for (std::size_t j = 0; j < gram_.columns(); ++j) {
    add_scaled(feature_means_, -1, gram_.column(j));
    shift_and_scale(gram_.column(j), grand_mean - feature_means_[j], roots_[j]);
    multiply_elements(gram_.column(j), roots_, gram_.column(j));
  }
  cross_ = target_block(0, gram_.rows());
  for (std::size_t k = 0; k < cross_.columns(); ++k)
    totals_.push_back(dot(cross_.column(k), cross_.column(k)));
}

double LeastSquares::trace() const {
  double trace = 0;
  for (std::size_t j = 0; j < gram_.rows(); ++j) trace += gram_(j, j);
  return trace > 0 ? trace : 1;
}

Spectrum LeastSquares::spectrum(const Context& context) const {
  context.check_cancel();
  const std::optional<Matrix> thin = is_dual() ? thin_factor(gram_, context) : std::nullopt;
  Eigensystem system = symmetric_eigensystem(thin ? cross_product(*thin) : gram_);
  for (double& value : system.values) value = std::max(value, 0.0);
  if (thin) system.vectors = product(*thin, system.vectors);
  for (std::size_t j = 0; is_dual() && !thin && j < system.values.size(); ++j)
    shift_and_scale(system.vectors.column(j), 0, std::sqrt(system.values[j]));
  return {std::move(system.values), cross_product(system.vectors, cross_),
          std::move(system.vectors)};
}

Matrix LeastSquares::target_block(std::size_t begin, std::size_t end) const {
  Matrix block(examples_->y.view().row_range(begin, end));
  for (std::size_t k = 0; k < block.columns(); ++k) {
    shift_and_scale(block.column(k), -target_means_[k], 1);
    multiply_elements(block.column(k), {&roots_[begin], end - begin}, block.column(k));
  }
  return block;
}

Matrix LeastSquares::score_block(const Spectrum& spectrum, std::size_t begin, std::size_t end,
                                 const Context& context) const {
  if (is_dual()) return Matrix(spectrum.vectors.view().row_range(begin, end));
  Matrix block(end - begin, map_->count());
  map_->fill(examples_->x, begin, block, context);
  for (std::size_t j = 0; j < block.columns(); ++j) {
    shift_and_scale(block.column(j), -feature_means_[j], 1);
    multiply_elements(block.column(j), {&roots_[begin], end - begin}, block.column(j));
  }
  return product(block, spectrum.vectors);
}

// A row's residual without it is its residual over 1 - its leverage.
Matrix LeastSquares::leave_one_out(const Spectrum& spectrum, std::span<const double> penalties,
                                   const Context& context) const {
  constexpr std::size_t kBlockRows = 520;
  const std::size_t count = penalties.size();
  const double rounding = 1e-15 * trace();
  Matrix shrinks(spectrum.values.size(), count);
  for (std::size_t p = 0; p < count; ++p) {
    for (std::size_t j = 0; j < shrinks.rows(); ++j)
      shrinks(j, p) = 1 / std::max(spectrum.values[j] + penalties[p], rounding);
  }
  std::vector<Matrix> slopes(totals_.size(), shrinks);
  for (std::size_t k = 0; k < slopes.size(); ++k) {
    for (std::size_t p = 0; p < count; ++p)
      multiply_elements(shrinks.column(p), spectrum.cross.column(k), slopes[k].column(p));
  }
  std::vector<Matrix> parts(block_count(roots_.size(), kBlockRows));
  const auto measure = [&](std::size_t begin, std::size_t end) {
    const Matrix targets = target_block(begin, end);
    const Matrix scores = score_block(spectrum, begin, end, context);
    Matrix squares = scores;
    multiply_elements(scores.cells(), scores.cells(), squares.cells());
    const Matrix leverages = product(squares, shrinks);
    Matrix& errors = parts[begin / kBlockRows] = Matrix(count, slopes.size(), 0.0);
    for (std::size_t k = 0; k < slopes.size(); ++k) {
      const Matrix fits = product(scores, slopes[k]);
      for (std::size_t p = 0; p < count; ++p) {
        for (std::size_t i = 0; i < fits.rows(); ++i) {
          const double of_intercept = has_intercept_ ? examples_->weights[begin + i] / weight_ : 0;
          const double error =
              (targets(i, k) - fits(i, p)) / std::max(1 - of_intercept - leverages(i, p), 1e-15);
          errors(p, k) += error * error;
        }
      }
    }
  };
  parallel_blocks(context, roots_.size(), kBlockRows, measure, "leaving rows out");
  Matrix errors(count, slopes.size(), 0.0);
  for (const Matrix& part : parts) add_scaled(part.cells(), 1 / weight_, errors.cells());
  return errors;
}

// The same, with every leverage replaced by their mean (Golub, Heath and Wahba).
Matrix LeastSquares::generalised_validation(const Spectrum& spectrum,
                                            std::span<const double> penalties) const {
  const double rounding = 1e-15 * trace();
  Matrix errors(penalties.size(), totals_.size());
  for (std::size_t k = 0; k < totals_.size(); ++k) {
    for (std::size_t p = 0; p < penalties.size(); ++p) {
      double degrees = has_intercept_;
      double left = totals_[k];
      for (std::size_t j = 0; j < spectrum.values.size(); ++j) {
        const double damped = std::max(spectrum.values[j] + penalties[p], rounding);
        degrees += spectrum.values[j] / damped;
        left -= std::pow(spectrum.cross(j, k) / damped, 2) * (damped + penalties[p]);
      }
      errors(p, k) = std::max(left, 1e-15 * totals_[k]) / weight_ /
                     std::pow(std::max(1 - degrees / rows_, 1e-15), 2);
    }
  }
  return errors;
}

Matrix LeastSquares::factor(double penalty) const {
  Matrix lower = gram_;
  for (std::size_t j = 0; j < lower.rows(); ++j) lower(j, j) += penalty;
  bool is_regular = cholesky_in_place(lower);
  for (std::size_t j = 0; is_regular && j < lower.rows(); ++j)
    is_regular = lower(j, j) * lower(j, j) > 1e-14 * gram_(j, j);
  if (is_regular) return lower;
  fail(Status::numerical, "the regression is singular at a penalty of ", rounded_text(penalty),
       ", since columns or rows depend on each other; raise it, or leave it to be tuned");
}

Coefficients LeastSquares::solve(const Matrix& factor) const {
  Matrix solution = transposed(cross_);
  divide_by_lower(solution, factor, Op::transposed);
  divide_by_lower(solution, factor, Op::plain);
  Coefficients fitted{transposed(solution), target_means_};
  for (std::size_t k = 0; k < totals_.size(); ++k) {
    const std::span<double> weights = fitted.weights.column(k);
    if (is_dual()) multiply_elements(weights, roots_, weights);
    // With an intercept they sum to 0, but for rounding that a small penalty has magnified.
    if (is_dual() && has_intercept_)
      add_scaled(examples_->weights, -sum(weights) / weight_, weights);
    fitted.intercepts[k] -= dot(weights, feature_means_);
  }
  return fitted;
}

}  // namespace causant::predictors
