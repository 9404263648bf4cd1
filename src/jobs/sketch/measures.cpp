#include "jobs/sketch/measures.hpp"

#include "dependence/null/lattice.hpp"
#include "numeric/blas.hpp"
#include "numeric/lapack.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant::sketches {
namespace {

// Of a direction that rdc correlates, relative to the largest.
constexpr double kLeastVariance = 1e-8;

// What exceeds the largest correlation that so many features reach by chance (Wachter's edge).
double beyond_chance(double largest, double x_rank, double y_rank, double rows) {
  const auto angle = [&](double rank) {
    return std::asin(std::sqrt(std::min(1.0, rank / (rows - 1))));
  };
  const double room = std::pow(std::max(0.0, std::cos(angle(x_rank) + angle(y_rank))), 2);
  return room > 1e-9 ? std::sqrt(std::max(0.0, 1 - (1 - largest * largest) / room)) : 0;
}

// From the eigenvalues of a centred Gram matrix, and a multiple of some of its diagonal.
QuadraticMargin quadratic_margin(double rows, std::span<const double> spectrum,
                                 Array<double> diagonal) {
  constexpr double kLeastLeading = 0.02;
  constexpr std::size_t kMostLeading = 24;
  QuadraticMargin margin;
  margin.rows = rows;
  margin.trace = sum(spectrum);
  const double squares = dot(spectrum, spectrum);
  const double off_mean = squares - margin.trace * margin.trace / (rows - 1);
  if (const double total = sum(diagonal); total > 0) {
    shift_and_scale(diagonal, -total / diagonal.size(), diagonal.size() / total);
    const double spread = dot(diagonal, diagonal) / diagonal.size();
    // Rows unlike the sketch's could claim more than the whole matrix has.
    margin.diagonal_spread =
        std::min(spread * margin.trace * margin.trace / rows, off_mean * (rows - 2) / rows);
  }
  margin.unbiased_norm = off_mean - rows / (rows - 2) * margin.diagonal_spread;
  if (margin.unbiased_norm < 1e-13 * squares) margin.unbiased_norm = 0;
  for (const double eigenvalue : spectrum) {
    const double weight = std::max(0.0, eigenvalue) / std::sqrt(squares);
    margin.cubes += weight * weight * weight;
    if (margin.leading.size() < kMostLeading && eigenvalue >= kLeastLeading * spectrum[0])
      margin.leading.push_back(weight);
  }
  return margin;
}

bool is_coarse(const Blocks& blocks, Columns columns) {
  return blocks.kept_rows() > 0 && std::ranges::all_of(columns, [&](std::size_t j) {
           return has_few_values(blocks.sketch().plan().kept()[j].values);
         });
}

}  // namespace

const std::vector<SketchMeasure>& sketch_measures() {
  static const std::vector<SketchMeasure> table = {
      {{"pearson", "Linear correlation, exactly as from the rows.", {}},
       Role::linear,
       "The correlation is exact, but that an ordinal column's ranks are the pilot's. The null is "
       "always analytic."},
      {{"spearman", "Correlation of the ranks that the pilot gives.", {}},
       Role::rank,
       "Ranks are read from the pilot's quantiles. The null is always analytic."},
      {{"hsic", "HSIC under the leading features of each column's Gaussian kernel.", {}},
       Role::kernel,
       "Each column's Gaussian kernel has the pilot's bandwidth and is cut to its leading "
       "features, "
       "which hold the kernel_share of it; a variable of several columns gets the sum of their "
       "kernels. The null is always analytic."},
      {{"rdc", "The largest correlation between smooth functions of the pilot's ranks.", {}},
       Role::smooth,
       "Ranks are read from the pilot's quantiles, and their smooth functions are fixed by the "
       "plan; a variable of several columns gets sums of them. The null is always analytic."},
  };
  return table;
}

SketchedVariable::SketchedVariable(const Blocks& blocks, const SketchMeasure& measure,
                                   Columns columns)
    : blocks_(blocks), measure_(measure), features_(blocks.features(columns, measure.role)) {
  blocks.require(columns, measure.role, measure.name);
  if (measure.is_correlation()) {
    prepare_correlation(columns);
  } else if (!features_.empty()) {
    prepare_quadratic();
    describe(columns);
  }
  shape_.is_coarse = margin_.is_coarse = is_coarse(blocks, columns);
}

void SketchedVariable::prepare_correlation(Columns columns) {
  const ColumnPlan& column = blocks_.sketch().plan().columns()[columns[0]];
  if (column.kind() == Kind::ordinal) features_ = blocks_.features(columns, Role::rank);
  if (columns.size() > 1) {
    objection_ = concat("it has ", columns.size(), " columns; hsic and rdc take it");
  } else if (features_.size() > 2) {
    objection_ = concat("column ", in_quotes(column.name()), " has ", features_.size(),
                        " categories in no order; hsic and rdc take it");
  }
  if (features_.empty() || !objection_.empty()) return;
  features_ = {features_.back()};
  weights_ = Matrix(1, 1, 1.0);
  if (Matrix kept = blocks_.kept(features_); kept.rows() > 0) {
    standardise(kept.cells());
    shape_ = MarginShape(kept.cells());
  }
  shape_.rows = blocks_.rows();
}

void SketchedVariable::prepare_quadratic() {
  const Matrix correlations = blocks_.correlations(features_, features_);
  if (measure_.role == Role::smooth) {
    weights_ = whitening(correlations, features_.size(), kLeastVariance);
  } else {
    weights_ = Matrix(features_.size(), features_.size(), 0.0);
    for (std::size_t k = 0; k < features_.size(); ++k) weights_(k, k) = blocks_.norm(features_[k]);
  }
  const std::vector<double> spectrum =
      symmetric_eigenvalues(cross_product(weights_, product(correlations, weights_)));
  margin_ = quadratic_margin(blocks_.rows(), spectrum,
                             row_squared_norms(product(blocks_.kept(features_), weights_)));
}

void SketchedVariable::describe(Columns columns) {
  const std::vector<ColumnPlan>& planned = blocks_.sketch().plan().columns();
  if (columns.size() == 1) planned[columns[0]].describe(measure_.role, details_);
  details_.set("engine", std::string("sketch"));
  details_.set("rank", weights_.columns());
}

Outcome SketchedVariable::test(const SketchedVariable& other) const {
  if (features_.empty() || other.features_.empty()) return {};
  const double rows = blocks_.rows();
  const Matrix cross = cross_product(
      weights_, product(blocks_.correlations(features_, other.features_), other.weights_));
  if (measure_.is_correlation()) {
    const double r = cross(0, 0);
    return {r, std::abs(r), beta_tail(r * r, 0.5, (rows - 2) / 2), "analytic"};
  }
  const QuadraticNull null(margin_, other.margin_);
  const double sum = squared_norm(cross);
  const Tail tail = null.tail(null.standardised_sum(sum));
  if (measure_.role == Role::kernel) {
    return {sum / (rows * rows), std::sqrt(std::max(0.0, null.correlation(null.unbiased(sum)))),
            tail, "analytic"};
  }
  const double largest = canonical_correlations(cross).front();
  return {largest, beyond_chance(largest, cross.rows(), cross.columns(), rows), tail, "analytic"};
}

bool SketchedVariable::null_holds(const SketchedVariable& other) const {
  if (features_.empty() || other.features_.empty()) return true;
  return measure_.is_correlation() ? normal_tail_holds(shape_, other.shape_)
                                   : QuadraticNull(margin_, other.margin_).holds();
}

}  // namespace causant::sketches
